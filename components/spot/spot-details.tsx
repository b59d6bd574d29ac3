import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Section } from "@/components/ui/page";
import { Rows } from "@/components/ui/rows";
import { formatDay, formatWeekday } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import { weekdayCodes } from "@/lib/core/stay";
import { readOpeningHours } from "@/lib/core/typed-hours";
import { rangesByWeekday } from "@/lib/core/weekly-hours";
import type { PublicSpot } from "@/lib/listings/public-spot";
import type { PublicReview } from "@/lib/listings/reviews";
import type { QuotedSpot } from "@/lib/search/get-spot";
import { Stars } from "./spot-rating";

const rateNames = ["hour_price", "day_price", "weekend_price", "week_price", "month_price"] as const;

interface SpotDetailsProps {
  spot: PublicSpot & Pick<QuotedSpot, "date_prices">;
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
        {spot.date_prices && <EventPrices prices={spot.date_prices} />}
      </Section>
      {reviews.length > 0 && <SpotReviews reviews={reviews} />}
      {children}
    </div>
  );
}

function EventPrices({ prices }: { prices: NonNullable<QuotedSpot["date_prices"]> }) {
  const t = useTranslations("spot.rates");
  const language = useLocale();
  const rows = prices.map(({ from, to, price }) => ({
    label: [...new Set([from, to])].map((day) => formatDay(day, language)).join(" – "),
    value: formatMoney(price, language),
  }));
  return (
    <div className="max-w-sm space-y-2">
      <h3 className="font-bold">{t("events")}</h3>
      <p className="text-sm text-muted">{t("eventsText")}</p>
      <Rows rows={rows} />
    </div>
  );
}

function OpeningHours({ notation }: { notation: string | null }) {
  const t = useTranslations("spot.hours");
  const language = useLocale();
  const week = notation && readOpeningHours(notation);
  if (!week) return <p>{t("always")}</p>;

  const ranges = rangesByWeekday(week);
  const rows = weekdayCodes.map((code, weekday) => {
    const hours = ranges[weekday]?.map(({ start, end }) => `${start}–${end}`).join(", ");
    return {
      label: formatWeekday(code, language, "long"),
      value: hours === "00:00–24:00" ? t("allDay") : hours || t("closed"),
    };
  });
  return <Rows rows={rows} className="max-w-sm" />;
}

function SpotReviews({ reviews }: { reviews: PublicReview[] }) {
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
