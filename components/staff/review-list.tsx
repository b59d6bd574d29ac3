import { useTranslations } from "next-intl";
import { Stars } from "@/components/spot/spot-rating";
import { Badge } from "@/components/ui/badge";
import { bookingFilePath } from "@/lib/core/links";
import type { StaffReview } from "@/lib/staff/support/reviews";
import { ActionLink, StaffLink } from "./links";
import { List } from "./list";
import { Moment } from "./moment";

export function ReviewList({ reviews }: { reviews: StaffReview[] }) {
  return (
    <List>
      {reviews.map((review) => (
        <li key={review.reference} className="space-y-2">
          <Review {...review} offersAction />
          <p className="text-sm text-muted">
            {review.spotName} · <Moment at={review.createdAt} /> ·{" "}
            <StaffLink path={bookingFilePath(review.reference)} className="link font-mono">
              {review.reference}
            </StaffLink>
          </p>
        </li>
      ))}
    </List>
  );
}

export function Review({
  reference,
  rating,
  comment,
  hiddenAt,
  offersAction = false,
}: Omit<StaffReview, "spotName" | "createdAt"> & { offersAction?: boolean }) {
  const t = useTranslations("staff.reviews");
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-center gap-3">
        <Stars rating={rating} />
        {hiddenAt && <Badge tone="warning">{t("hidden")}</Badge>}
        {offersAction && (
          <ActionLink
            name={hiddenAt ? "show_review" : "hide_review"}
            on={{ reference }}
            className="ml-auto"
          />
        )}
      </div>
      {comment && <blockquote className="whitespace-pre-line">{comment}</blockquote>}
    </div>
  );
}
