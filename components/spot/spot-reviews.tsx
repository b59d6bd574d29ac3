import { useLocale, useTranslations } from "next-intl";
import { Section } from "@/components/ui/page";
import { formatDay } from "@/lib/core/format-stay";
import type { PublicReview } from "@/lib/listings/reviews/list-reviews";
import { Stars } from "./stars";

export function SpotReviews({ reviews }: { reviews: PublicReview[] }) {
  const t = useTranslations("reviews");
  const language = useLocale();
  return (
    <Section id="reviews" title={t("title")}>
      <p className="-mt-3 text-sm text-muted">{t("source")}</p>
      <ul className="grid grid-cols-1 gap-x-10 gap-y-5 sm:grid-cols-2">
        {reviews.map((review, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a review has no public id, and the list never moves.
          <li key={index} className="space-y-1">
            <p className="flex items-center gap-2 text-sm text-muted">
              <Stars rating={review.rating} />
              {formatDay(`${review.month}-01`, language, { month: "long", year: "numeric" })}
            </p>
            {review.comment && (
              <p lang={review.language} className="whitespace-pre-line">
                {review.comment}
              </p>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
