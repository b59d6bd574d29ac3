import { Star } from "lucide-react";
import { getTranslations } from "next-intl/server";
import { ReviewList } from "@/components/staff/review-list";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { listRecentReviews } from "@/lib/staff/support/reviews";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("reviews");

async function ReviewsPage() {
  const actor = await requireRole("/staff/reviews", "support");
  const [t, reviews] = await Promise.all([
    getTranslations("staff"),
    listRecentReviews(appContext(), { actor }),
  ]);
  return (
    <Page className="*:max-w-3xl">
      <PageHeading title={t("tabs.reviews")} description={t("reviews.lead")} />
      {reviews.length === 0 && (
        <EmptyState icon={Star} title={t("reviews.none.title")} description={t("reviews.none.text")} />
      )}
      <ReviewList reviews={reviews} />
    </Page>
  );
}

export default withNotFound(ReviewsPage);
