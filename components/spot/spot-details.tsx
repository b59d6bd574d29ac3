import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Section } from "@/components/ui/page";
import { Rows } from "@/components/ui/rows";
import { formatMoney } from "@/lib/core/money";
import type { PublicSpot } from "@/lib/listings/public-spot";
import type { PublicReview } from "@/lib/listings/reviews/list-reviews";
import { OpeningHours } from "./opening-hours";
import { SpotReviews } from "./spot-reviews";

const rateNames = ["hour_price", "day_price", "weekend_price", "week_price"] as const;

interface SpotDetailsProps {
  spot: PublicSpot;
  reviews?: PublicReview[];
  /** Further sections. */
  children?: ReactNode;
}

export function SpotDetails({ spot, reviews = [], children }: SpotDetailsProps) {
  const t = useTranslations("spot");
  const language = useLocale();
  const rates = rateNames.flatMap((name) =>
    spot[name] ? [{ label: t(`rates.${name}`), value: formatMoney(spot[name], language) }] : [],
  );

  return (
    <div className="*:border-line *:py-7 *:last:pb-0 *:not-first:border-t max-lg:*:first:pt-2 lg:border-t lg:border-line">
      {spot.description && (
        <Section title={t("about")}>
          <p className="whitespace-pre-line leading-relaxed">{spot.description}</p>
        </Section>
      )}
      <Section title={t("hours.title")}>
        <OpeningHours notation={spot.opening_hours} />
      </Section>
      <Section title={t("rates.title")}>
        <Rows rows={rates} className="max-w-sm" />
      </Section>
      {reviews.length > 0 && <SpotReviews reviews={reviews} />}
      {children}
    </div>
  );
}
