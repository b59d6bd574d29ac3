import type { LucideIcon } from "lucide-react";
import {
  Camera,
  ChevronLeft,
  ChevronRight,
  Clock,
  Euro,
  Eye,
  KeyRound,
  MapPin,
  Pause,
  Warehouse,
} from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { OwnerDetailsFields } from "@/components/owner/owner-details";
import { SpotLinks } from "@/components/owner/spot-links";
import { StatusBadge } from "@/components/owner/status-badge";
import { SpotDetails } from "@/components/spot/spot-details";
import { SpotFacts } from "@/components/spot/spot-facts";
import { SpotGallery } from "@/components/spot/spot-photo";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Container, PageHeading } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { pagePath, spotPath } from "@/lib/core/links";
import type { ListingStatus } from "@/lib/core/spot";
import type { PublicSpot } from "@/lib/listings/public-spot";
import { countMonthlyStays } from "@/lib/owners/calendar/owner-bookings";
import { warningSteps } from "@/lib/owners/listing/listing-warnings";
import { findOwnListing } from "@/lib/owners/listing/own-listing";
import type { ListingPreview } from "@/lib/owners/listing/preview-listing";
import { previewListing } from "@/lib/owners/listing/preview-listing";
import type { ListingStep } from "@/lib/owners/listing/steps";
import { firstOpenStep, listingPath, listingSteps } from "@/lib/owners/listing/steps";
import { findIncompleteDetails, type OwnerDetails } from "@/lib/owners/owner-details";
import { currentActor, requireUser } from "@/lib/web/session";
import { titleIfFound, withNotFound } from "@/lib/web/with-not-found";
import { pauseAction, publishAction } from "../actions";

interface ListingPageProps {
  params: Promise<{ id: string }>;
}

export async function generateMetadata({ params }: ListingPageProps): Promise<Metadata> {
  const [t, actor, { id }] = await Promise.all([getTranslations(), currentActor(), params]);
  return titleIfFound(t("listing.preview.manage"), findOwnListing(appContext(), actor, id));
}

async function ListingPage({ params }: ListingPageProps) {
  const [t, language, { id }] = await Promise.all([getTranslations(), getLocale(), params]);
  const actor = await requireUser(listingPath(undefined, id));
  const preview = await previewListing(appContext(), { actor, id, language });
  const { listing, shown } = preview;
  if (!shown) redirect(listingPath(language, id, firstOpenStep(listing)));
  const isDraft = listing.status === "draft";

  return (
    <Container className="space-y-6 py-4 sm:py-8">
      <div>
        <ButtonLink href={pagePath(language, "/owner")} variant="quiet" size="small" className="mb-2 -ml-4">
          <ChevronLeft />
          {t("navigation.mySpots")}
        </ButtonLink>
        <PageHeading title={t(isDraft ? "listing.preview.check" : "listing.preview.manage")} />
      </div>
      <Warnings {...preview} />
      <div className="grid grid-cols-1 items-start gap-x-12 gap-y-6 lg:grid-cols-[minmax(0,1fr)_25rem]">
        <DriverPreview spot={shown} />
        {/* On a phone a draft is read before it is published, and a spot is managed before it is read. */}
        <div className={`top-6 space-y-6 lg:sticky ${isDraft ? "" : "max-lg:-order-1"}`}>
          <StatusPanel
            spot={shown}
            status={listing.status}
            incompleteDetails={await findIncompleteDetails(appContext(), { actor })}
            monthlyStays={await countMonthlyStays(appContext(), actor, listing.id)}
          />
          <StepLinks id={listing.id} />
        </div>
      </div>
    </Container>
  );
}

export default withNotFound(ListingPage);

function Warnings({ listing, warnings, priceWarnings }: ListingPreview) {
  const t = useTranslations("listing");
  const language = useLocale();
  const notices = [
    ...warnings.map((warning) => ({ text: t(`warnings.${warning}`), step: warningSteps[warning] })),
    ...priceWarnings.map(({ kind, amounts }) => ({
      text: t(`priceWarnings.${kind}`, amounts),
      step: "prices" as const,
    })),
  ];
  if (notices.length === 0) return null;
  return (
    <div className="space-y-2">
      {notices.map(({ text, step }) => (
        <Notice key={text} tone="warning">
          <p>{text}</p>
          <Link
            href={listingPath(language, listing.id, step)}
            className="font-bold underline underline-offset-4"
          >
            {t("preview.change", { step: t(`steps.${step}.name`) })}
          </Link>
        </Notice>
      ))}
    </div>
  );
}

function DriverPreview({ spot }: { spot: PublicSpot }) {
  const t = useTranslations("listing.preview");
  return (
    <section
      aria-label={t("driversSee")}
      className="overflow-hidden rounded-3xl border border-line bg-surface"
    >
      <p className="flex items-center gap-2 bg-sunken px-4 py-3 text-sm font-semibold sm:px-6">
        <Eye className="size-4.5 text-accent" />
        {t("driversSee")}
      </p>
      <div className="space-y-5 p-4 sm:p-6">
        <SpotGallery spot={spot} />
        <div>
          <h2 className="text-2xl/tight font-bold tracking-tight">{spot.name}</h2>
          <p className="mt-1 text-muted">{spot.address}</p>
        </div>
        <SpotFacts spot={spot} />
        <SpotDetails spot={spot} />
      </div>
    </section>
  );
}

function StatusPanel({
  spot,
  status,
  incompleteDetails,
  monthlyStays,
}: {
  spot: PublicSpot;
  status: ListingStatus;
  incompleteDetails?: OwnerDetails;
  monthlyStays: number;
}) {
  const t = useTranslations("listing.panel");
  const language = useLocale();
  return (
    <Card className="space-y-4 shadow-card">
      <div className="flex items-start justify-between gap-3">
        <h2 className="min-w-0 text-lg/snug font-bold">{spot.name}</h2>
        <StatusBadge status={status} />
      </div>
      <p role="status" className="text-muted">
        {t(status)}
      </p>
      {monthlyStays > 0 && <Notice>{t("monthlyStays", { count: monthlyStays })}</Notice>}
      {status !== "suspended" && (
        <ActionForm action={status === "published" ? pauseAction : publishAction} className="grid gap-3">
          <HiddenFields values={{ id: spot.id }} />
          {status !== "published" && incompleteDetails && <OwnerDetailsFields {...incompleteDetails} />}
          {status === "draft" && <Checkbox name="declaration" label={t("declaration")} required />}
          {status === "published" ? (
            <>
              <ButtonLink href={spotPath(language, spot)} prefetch={false} variant="secondary">
                {t("view")}
              </ButtonLink>
              <SubmitButton variant="secondary" icon={<Pause />}>
                {t("pause")}
              </SubmitButton>
            </>
          ) : (
            <SubmitButton size="large">{t(status === "draft" ? "publish" : "resume")}</SubmitButton>
          )}
        </ActionForm>
      )}
      {status !== "draft" && <SpotLinks id={spot.id} />}
    </Card>
  );
}

const icons: Record<ListingStep, LucideIcon> = {
  address: MapPin,
  space: Warehouse,
  photos: Camera,
  prices: Euro,
  hours: Clock,
  access: KeyRound,
};

function StepLinks({ id }: { id: string }) {
  const t = useTranslations("listing");
  const language = useLocale();
  return (
    <nav aria-label={t("preview.edit")}>
      <h2 className="mb-2 font-bold">{t("preview.edit")}</h2>
      <ul className="divide-y divide-line overflow-hidden rounded-2xl border border-line bg-surface">
        {listingSteps.map((step) => {
          const Icon = icons[step];
          return (
            <li key={step}>
              <Link
                href={listingPath(language, id, step)}
                prefetch={false}
                className="flex items-center gap-3 px-4 py-3.5 font-medium -outline-offset-4 hover:bg-sunken"
              >
                <Icon className="size-5 text-accent" />
                {t(`steps.${step}.name`)}
                <ChevronRight className="ml-auto size-5 text-muted" />
              </Link>
            </li>
          );
        })}
      </ul>
    </nav>
  );
}
