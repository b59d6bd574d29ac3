import { CircleCheck } from "lucide-react";
import { getTranslations } from "next-intl/server";
import { ListingQueue } from "@/components/staff/listing-checks";
import { ListingList } from "@/components/staff/listing-list";
import { SearchBox } from "@/components/staff/search-box";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { countListingsToCheck, listListingsToCheck } from "@/lib/staff/support/listing-checks";
import { listSuspended } from "@/lib/staff/support/view-listing";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("listings");

async function ListingsPage() {
  const actor = await requireRole("/staff/listings", "support");
  const context = appContext();
  const [t, checks, count, queue, suspended] = await Promise.all([
    getTranslations("staff"),
    getTranslations("listingChecks"),
    countListingsToCheck(context, { actor }),
    listListingsToCheck(context, { actor }),
    listSuspended(context, { actor }),
  ]);
  return (
    <Page className="*:max-w-3xl">
      <PageHeading title={t("tabs.listings")} />
      <SearchBox path="/staff/support" name="query" label={t("listings.find")} />
      {queue.length === 0 ? (
        <EmptyState icon={CircleCheck} title={checks("none.title")} description={checks("none.text")} />
      ) : (
        <Section title={checks("title", { count })}>
          <ListingQueue listings={queue} />
          {count > queue.length && (
            <p className="text-muted">{checks("more", { count: count - queue.length })}</p>
          )}
        </Section>
      )}
      {suspended.length > 0 && (
        <Section title={t("listings.suspended")}>
          <ListingList listings={suspended} />
        </Section>
      )}
    </Page>
  );
}

export default withNotFound(ListingsPage);
