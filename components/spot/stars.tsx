import { Star } from "lucide-react";
import { useTranslations } from "next-intl";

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
