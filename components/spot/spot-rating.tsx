import { Star } from "lucide-react";
import { useTranslations } from "next-intl";
import type { PublicSpot } from "@/lib/listings/public-spot";

/** "★ 4.5 (12)" */
export function SpotRating({ rating }: { rating: NonNullable<PublicSpot["rating"]> }) {
  const t = useTranslations("reviews");
  return (
    <span
      role="img"
      aria-label={t("summary", rating)}
      className="inline-flex items-center gap-1 font-bold text-ink"
    >
      <Star className="size-[1.1em] fill-current text-accent" />
      {t("average", rating)} <span className="font-normal text-muted">({rating.count})</span>
    </span>
  );
}

export function Stars({ rating }: { rating: number }) {
  const t = useTranslations("reviews");
  return (
    <span role="img" aria-label={t("stars", { rating })} className="inline-flex gap-0.5">
      {[1, 2, 3, 4, 5].map((star) => (
        <Star
          key={star}
          className={`size-4.5 ${star <= rating ? "fill-current text-accent" : "text-line-strong"}`}
        />
      ))}
    </span>
  );
}
