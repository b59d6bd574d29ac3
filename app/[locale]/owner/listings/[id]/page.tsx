import { ChevronLeft } from "lucide-react";
import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import { DriverPreview, StatusPanel, StepLinks, Warnings } from "@/components/owner/listing/listing-overview";
import { ButtonLink } from "@/components/ui/button";
import { Container, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { pagePath } from "@/lib/core/links";
import { findOwnListing } from "@/lib/owners/listing/own-listing";
import { previewListing } from "@/lib/owners/listing/preview-listing";
import { firstOpenStep, listingPath } from "@/lib/owners/listing/steps";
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
  const preview = await previewListing(appContext(), actor, { id, language });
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
          <StatusPanel spot={shown} status={listing.status} publish={publishAction} pause={pauseAction} />
          <StepLinks id={listing.id} />
        </div>
      </div>
    </Container>
  );
}

export default withNotFound(ListingPage);
