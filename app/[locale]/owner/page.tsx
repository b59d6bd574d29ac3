import { CalendarClock, Check, EyeOff, Plus, Wallet, Warehouse } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { Pager } from "@/components/owner/pager";
import { SpotLinks } from "@/components/owner/spot-links";
import { StatusBadge } from "@/components/owner/status-badge";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Container, Page, PageHeading } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import type { ListingSummary } from "@/lib/owners/listing/list-own-listings";
import { listOwnListings } from "@/lib/owners/listing/list-own-listings";
import { listingPath, newListingId } from "@/lib/owners/listing/steps";
import { pageMetadata } from "@/lib/web/page-metadata";
import type { SearchParams } from "@/lib/web/page-query";
import { readQuery } from "@/lib/web/page-query";
import { currentActor } from "@/lib/web/session";
import { JustEnded } from "./bookings/overstays";
import { deleteDraftAction } from "./listings/actions";
import { TaxNotices } from "./tax/notices";

const pitchPicture = "drawn-driveway-31";

export async function generateMetadata(): Promise<Metadata> {
  const [t, actor] = await Promise.all([getTranslations(), currentActor()]);
  return pageMetadata({
    path: "/owner",
    title: t(actor.kind === "user" ? "navigation.mySpots" : "navigation.rentOut"),
    description: t("owner.pitch.lead"),
  });
}

export default async function OwnerPage({ searchParams }: { searchParams: SearchParams }) {
  const context = appContext();
  const [t, language, actor] = await Promise.all([getTranslations(), getLocale(), currentActor()]);
  const firstStep = listingPath(language, newListingId, "address");

  if (actor.kind !== "user") return <OwnerPitch firstStep={firstStep} />;

  const { listings, page, pages } = await listOwnListings(context, {
    ...(await readQuery(searchParams)),
    actor,
  });
  if (listings.length === 0)
    return (
      <Page>
        <EmptyState
          icon={Warehouse}
          heading="h1"
          title={t("owner.empty.title")}
          description={t("owner.empty.text")}
        >
          <ButtonLink size="large" href={firstStep}>
            {t("owner.pitch.start")}
          </ButtonLink>
          <ButtonLink size="large" variant="quiet" href={pagePath(language, "/owner/spreadsheet")}>
            {t("spreadsheet.title")}
          </ButtonLink>
        </EmptyState>
      </Page>
    );

  return (
    <Page>
      <PageHeading title={t("navigation.mySpots")}>
        <ButtonLink href={firstStep} size="small">
          <Plus />
          {t("owner.add")}
        </ButtonLink>
      </PageHeading>
      <JustEnded actor={actor} />
      {listings.some(({ status }) => status !== "draft") && <TaxNotices actor={actor} />}
      <ul className="grid grid-cols-1 gap-x-6 gap-y-4 sm:grid-cols-2 sm:gap-y-8 lg:grid-cols-3">
        {listings.map((listing) => (
          <ListingCard key={listing.id} listing={listing} />
        ))}
      </ul>
      <Pager page={page} pages={pages} path="/owner" />
    </Page>
  );
}

const reasons = [
  ["hours", CalendarClock],
  ["privacy", EyeOff],
  ["money", Wallet],
] as const;

function OwnerPitch({ firstStep }: { firstStep: string }) {
  const t = useTranslations("owner.pitch");
  const signIn = useTranslations("signIn");
  const language = useLocale();
  const { settings } = appContext();
  return (
    <>
      <div className="bg-linear-to-b from-accent-soft to-canvas">
        <Container className="grid grid-cols-1 items-center gap-x-12 gap-y-8 pt-8 md:grid-cols-2 md:pt-12">
          <div className="space-y-5">
            <h1 className="text-balance text-4xl/[1.08] font-extrabold tracking-tight lg:text-5xl/[1.06]">
              {t("title")}
            </h1>
            <p className="max-w-md text-pretty text-muted md:text-xl">{t("lead")}</p>
            <div className="grid gap-2 sm:flex">
              <ButtonLink size="large" href={pagePath(language, "/sign-in", { next: firstStep })}>
                {t("start")}
              </ButtonLink>
              <ButtonLink size="large" variant="quiet" href={pagePath(language, "/sign-in")}>
                {signIn("submit")}
              </ButtonLink>
            </div>
            <p className="flex items-center gap-2 text-sm font-medium">
              <Check className="size-4 shrink-0 text-accent" strokeWidth={3} />
              {t("free")}
            </p>
          </div>
          <img
            src={photoUrl(settings, pitchPicture, 1280)}
            alt=""
            className="aspect-3/2 w-full rounded-3xl bg-sunken object-cover"
          />
        </Container>
      </div>
      <Container className="py-10 md:py-16">
        <ul className="grid gap-3 md:grid-cols-3">
          {reasons.map(([reason, Icon]) => (
            <li key={reason} className="rounded-2xl bg-sunken p-6">
              <Icon className="size-8 text-accent" strokeWidth={1.5} />
              <h2 className="mt-4 text-lg font-bold">
                {t(`${reason}.title`, { share: (100 - settings.COMMISSION_PERCENT) / 100 })}
              </h2>
              <p className="mt-1 text-muted">{t(`${reason}.text`)}</p>
            </li>
          ))}
        </ul>
      </Container>
    </>
  );
}

function ListingCard({ listing }: { listing: ListingSummary }) {
  const t = useTranslations();
  const language = useLocale();
  const { id, name, address, status, dayPrice } = listing;
  return (
    <li className="self-start overflow-hidden rounded-2xl border border-line bg-surface">
      <Link
        href={listingPath(language, id)}
        prefetch={false}
        className="group flex rounded-2xl -outline-offset-2 sm:flex-col"
      >
        <div className="relative w-28 shrink-0 bg-sunken sm:aspect-3/2 sm:w-full">
          <img src={listing.photoUrl} alt="" loading="lazy" className="absolute size-full object-cover" />
        </div>
        <div className="min-w-0 flex-1 p-3.5 sm:p-4">
          <h2 className="line-clamp-2 font-bold leading-snug group-hover:underline">
            {name ?? t("owner.untitled")}
          </h2>
          <p className="mt-0.5 text-sm text-muted">{address}</p>
          <p className="mt-2 flex flex-wrap items-center justify-between gap-2 text-sm font-semibold">
            <StatusBadge status={status} />
            {dayPrice && t("spot.average", { amount: formatMoney(dayPrice, language) })}
          </p>
        </div>
      </Link>
      {status === "draft" && (
        <details className="border-t border-line text-sm">
          <summary className="list-none px-4 py-3 font-semibold text-muted -outline-offset-2 hover:text-ink">
            {t("owner.deleteDraft.open")}
          </summary>
          <ActionForm action={deleteDraftAction} className="grid gap-3 px-4 pb-4">
            <HiddenFields values={{ id }} />
            <p>{t("owner.deleteDraft.text")}</p>
            <SubmitButton variant="danger" size="small">
              {t("owner.deleteDraft.confirm")}
            </SubmitButton>
          </ActionForm>
        </details>
      )}
      {status !== "draft" && <SpotLinks id={id} className="border-t border-line p-1" />}
    </li>
  );
}
