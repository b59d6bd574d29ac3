import { getLocale } from "next-intl/server";
import { Review } from "@/components/staff/review-list";
import { Card } from "@/components/ui/card";
import { appContext } from "@/lib/app-context";
import type { ActionName } from "@/lib/staff/actions";
import { listRecentReviews } from "@/lib/staff/support/reviews";
import { attempt } from "@/lib/web/explain-on-page";
import { currentActor } from "@/lib/web/session";

/** Whoever hides or shows a review reads it first. */
export async function ReviewInQuestion({ action, reference }: { action: ActionName; reference?: string }) {
  if (!reference || (action !== "hide_review" && action !== "show_review")) return null;
  const [actor, language] = await Promise.all([currentActor(), getLocale()]);
  const { answer } = await attempt(listRecentReviews(appContext(), { actor, reference }), language);
  const [review] = answer ?? [];
  if (!review) return null;
  return (
    <Card className="space-y-2">
      <Review {...review} />
      <p className="text-sm text-muted">{review.spotName}</p>
    </Card>
  );
}
