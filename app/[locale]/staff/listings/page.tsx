import { CircleCheck } from "lucide-react";
import { getTranslations } from "next-intl/server";
import { ListingList } from "@/components/staff/listing-list";
import { SearchBox } from "@/components/staff/search-box";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { listSuspended } from "@/lib/staff/support/view-listing";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("listings");

async function ListingsPage() {
  const actor = await requireRole("/staff/listings", "support");
  const [t, listings] = await Promise.all([getTranslations("staff"), listSuspended(appContext(), { actor })]);
  return (
    <Page className="*:max-w-3xl">
      <PageHeading title={t("tabs.listings")} />
      <SearchBox path="/staff/support" name="query" label={t("listings.find")} />
      {listings.length === 0 ? (
        <EmptyState
          icon={CircleCheck}
          title={t("listings.none.title")}
          description={t("listings.none.text")}
        />
      ) : (
        <Section title={t("listings.suspended")}>
          <ListingList listings={listings} />
        </Section>
      )}
    </Page>
  );
}

export default withNotFound(ListingsPage);
