import type { Metadata } from "next";
import { useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { AddressFields } from "@/components/owner/listing/address-fields";
import { HoursFields } from "@/components/owner/listing/hours-fields";
import { PhotoManager } from "@/components/owner/listing/photo-manager";
import { PriceFields } from "@/components/owner/listing/price-fields";
import { AccessFields, SpaceFields, TextFields } from "@/components/owner/listing/step-fields";
import { StepFrame } from "@/components/owner/listing/step-frame";
import { ListingSearch } from "@/components/partners/listing-search";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { appContext } from "@/lib/app-context";
import type { Actor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import { countMonthlyStays } from "@/lib/owners/calendar/owner-bookings";
import { listRemovedPhotos } from "@/lib/owners/listing/change-photos";
import { startingPin } from "@/lib/owners/listing/choose-pin";
import { findOwnListing } from "@/lib/owners/listing/own-listing";
import {
  firstOpenStep,
  listingPath,
  listingSteps,
  maxPhotos,
  newListingId,
  type StepValues,
} from "@/lib/owners/listing/steps";
import { typicalDayPrice } from "@/lib/owners/listing/typical-day-price";
import { readVatPercent } from "@/lib/owners/tax/view-tax-details";
import { listImportSources } from "@/lib/partners/find-listing";
import { ClientTexts } from "@/lib/web/client-texts";
import { currentActor, requireUser } from "@/lib/web/session";
import { titleIfFound, withNotFound } from "@/lib/web/with-not-found";
import { locateAction, saveStepAction } from "../../actions";

interface StepPageProps {
  params: Promise<{ id: string; step: string }>;
}

const stepNamed = (name: string) => listingSteps.find((step) => step === name);

/** A new listing has nothing saved before its first step. */
async function findSaved(actor: Actor, id: string, step: string) {
  return id === newListingId && step === "address" ? undefined : findOwnListing(appContext(), actor, id);
}

export async function generateMetadata({ params }: StepPageProps): Promise<Metadata> {
  const [t, actor, { id, step: name }] = await Promise.all([getTranslations(), currentActor(), params]);
  const step = stepNamed(name);
  if (!step) return { title: t("site.notFound") };
  return titleIfFound(t(`listing.steps.${step}.title`), findSaved(actor, id, step));
}

async function StepPage({ params }: StepPageProps) {
  const context = appContext();
  const { settings } = context;
  const { id, step: name } = await params;
  const step = stepNamed(name);
  if (!step) throw new AppError("not_found", "general");
  const actor = await requireUser(listingPath(undefined, id, step));
  const listing = await findSaved(actor, id, step);
  const answers: StepValues = { ...listing?.answers, ...listing?.unfinished?.[step] };
  const { latitude, longitude } = listing?.answers ?? {};
  const point = latitude && longitude ? { latitude, longitude } : undefined;
  const monthlyStays = listing?.spot ? await countMonthlyStays(context, actor, listing.id) : 0;
  const photoOf = (key: string) => ({ key, url: photoUrl(settings, key, 640) });
  const [t, language] = await Promise.all([getTranslations("partnerImport"), getLocale()]);
  const moving = await getTranslations("listing.moving");
  const sources = listing ? [] : await listImportSources(context);
  const sourceUrl = step === "address" && !point ? listing?.sourceUrl : undefined;
  const before = sourceUrl ? (
    <ImportedNotice url={sourceUrl} />
  ) : (
    sources.length > 0 && (
      <Disclosure title={t("offer")}>
        <ListingSearch sources={sources} />
      </Disclosure>
    )
  );

  return (
    <ClientTexts namespaces={["listing", "map", "partnerImport"]}>
      <StepFrame
        id={id}
        step={step}
        isEdit={Boolean(listing && !firstOpenStep(listing))}
        action={saveStepAction}
        before={before}
      >
        {step === "address" && monthlyStays > 0 && (
          <Notice tone="warning">{moving("monthlyStays", { count: monthlyStays })}</Notice>
        )}
        {step === "address" && (
          <AddressFields
            answers={answers}
            start={await startingPin(context, { ...answers, language, actor })}
            mayHaveBookings={Boolean(listing && listing.status !== "draft")}
            styleUrl={settings.MAP_STYLE_URL}
            locate={locateAction}
          />
        )}
        {step === "space" && <SpaceFields answers={answers} />}
        {step === "photos" && listing && (
          <>
            <PhotoManager
              id={id}
              photos={listing.photoKeys.map(photoOf)}
              removed={(await listRemovedPhotos(context, listing)).slice(0, maxPhotos).map(photoOf)}
            />
            <TextFields answers={answers} />
          </>
        )}
        {step === "prices" && (
          <PriceFields
            answers={answers}
            commissionPercent={settings.COMMISSION_PERCENT}
            vatPercent={await readVatPercent(context, { actor })}
            monthlyStays={monthlyStays}
            typical={point && (await typicalDayPrice(context, { ...point, id }))}
          />
        )}
        {step === "hours" && <HoursFields hours={answers.opening_hours} />}
        {step === "access" && <AccessFields answers={answers} />}
      </StepFrame>
    </ClientTexts>
  );
}

export default withNotFound(StepPage);

function ImportedNotice({ url }: { url: string }) {
  const t = useTranslations("partnerImport");
  return (
    <Notice tone="success" title={t("imported", { site: new URL(url).host })}>
      <p>{t("goOn")}</p>
      <a
        href={url}
        target="_blank"
        rel="nofollow noopener noreferrer"
        className="inline-block py-1 font-semibold underline underline-offset-4"
      >
        {t("original")}
      </a>
    </Notice>
  );
}
