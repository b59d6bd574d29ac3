import { Plus, Warehouse } from "lucide-react";
import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { ListingCard } from "@/components/owner/listing-card";
import { OwnerPitch } from "@/components/owner/owner-pitch";
import { Pager } from "@/components/owner/pager";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { pagePath } from "@/lib/core/links";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import { listOwnListings } from "@/lib/owners/listing/list-own-listings";
import { listingPath, newListingId } from "@/lib/owners/listing/steps";
import { pageMetadata } from "@/lib/web/page-metadata";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { currentActor } from "@/lib/web/session";
import { deleteDraftAction } from "./listings/actions";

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

  if (actor.kind !== "user")
    return (
      <OwnerPitch
        pictureUrl={photoUrl(context.settings, pitchPicture, 1280)}
        commissionPercent={context.settings.COMMISSION_PERCENT}
      >
        <ButtonLink size="large" href={pagePath(language, "/sign-in", { next: firstStep })}>
          {t("owner.pitch.start")}
        </ButtonLink>
        <ButtonLink size="large" variant="quiet" href={pagePath(language, "/sign-in")}>
          {t("signIn.submit")}
        </ButtonLink>
      </OwnerPitch>
    );

  const { listings, page, pages } = await listOwnListings(context, actor, await readQuery(searchParams));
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
      <ul className="grid grid-cols-1 gap-x-6 gap-y-4 sm:grid-cols-2 sm:gap-y-8 lg:grid-cols-3">
        {listings.map((listing) => (
          <ListingCard key={listing.id} listing={listing} deleteDraft={deleteDraftAction} />
        ))}
      </ul>
      <Pager page={page} pages={pages} path="/owner" />
    </Page>
  );
}
