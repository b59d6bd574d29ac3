import { useLocale, useTranslations } from "next-intl";
import { HoursForm } from "@/components/search/hours-form";
import { type Hours, suggestOpenHours } from "@/components/search/time-fields";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { formatDay, formatDays } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { type CarriedSearch, searchPath, spotPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { countDays, daysOf, neededPeriods, type Stay, stayOf } from "@/lib/core/stay";
import { readOpeningHours } from "@/lib/core/typed-hours";
import { alwaysOpen, isOpenDuring, type WeekMask } from "@/lib/core/weekly-hours";
import type { PublicSpot } from "@/lib/listings/public-spot";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { QuotedSpot } from "@/lib/search/get-spot";

interface NotAvailableProps {
  spot: PublicSpot;
  stay: Stay;
  /** Absent for a monthly stay at a spot that is not let by the month. */
  quote?: QuotedSpot;
  /** For a monthly stay, where they are free: a later start, and its first month as a stay that ends. */
  instead: QuotedSpot[];
  search: CarriedSearch;
  now: Date;
}

const namedDays = 8;

/** Why the stay cannot be booked here, and what to try instead. */
export function NotAvailable({ spot, stay, quote, instead, search, now }: NotAvailableProps) {
  const t = useTranslations("spot.unavailable");
  const language = useLocale();
  const { rest, unavailable_days: days = [] } = quote ?? {};
  const week = readOpeningHours(spot.opening_hours) ?? alwaysOpen;
  const isClosed = !rest && !isOpenDuring(week, neededPeriods(stay, now));
  const openHours = quote && isClosed && hoursWithin(week, stay, now);
  const offers = rest ? [rest] : instead;
  const endingOffer = rest ? "bookRest" : "bookFirstMonth";

  function explanation(): [title: string, text: string] {
    if (!quote) return [t("notMonthly.title"), t("notMonthly.text")];
    const named = formatDays(days.slice(0, namedDays), language);
    if (rest)
      return [t("nearly.title", { free: rest.days, asked: quote.days }), t("nearly.text", { days: named })];
    if (isClosed || !days[0]) return [t("title"), t(isClosed ? "closed" : "taken")];
    if (stay.monthly) return [t("title"), t("monthTaken", { day: formatDay(days[0], language) })];
    return [t("title"), t("daysTaken", { days: days.length > namedDays ? `${named}…` : named })];
  }
  const [title, text] = explanation();

  return (
    <>
      <Notice tone="warning" title={title}>
        <p>{text}</p>
      </Notice>
      {openHours && <HoursForm path={spotPath(language, spot)} stay={stay} hours={openHours} keep={search} />}
      {offers.map((offer, index) => (
        <ButtonLink
          key={offer.from}
          href={spotPath(language, spot, offer, search)}
          prefetch={false}
          scroll={false}
          variant={index === 0 ? "primary" : "secondary"}
        >
          {t(offer.monthly ? "startLater" : endingOffer, {
            day: formatDay(offer.from, language),
            count: offer.days,
            lastDay: formatDays([offer.to], language),
            amount: formatMoney(offer.price.total, language),
          })}
        </ButtonLink>
      ))}
      <ButtonLink
        href={nearbyPath(language, spot, stay, search)}
        prefetch={false}
        variant={offers.length > 0 ? "secondary" : "primary"}
      >
        {t(stay.monthly ? "nearbyMonthly" : "nearby")}
      </ButtonLink>
    </>
  );
}

/** Opening hours that fit one day, or every day of a pattern. */
function hoursWithin(week: WeekMask, stay: Stay, now: Date): Hours | undefined {
  if (!stay.weekdays) return countDays(stay) === 1 ? suggestOpenHours(week, stay.from, now) : undefined;
  return daysOf(stay)
    .slice(-stay.weekdays.length)
    .map((day) => suggestOpenHours(week, day, now))
    .find((hours) => hours && isOpenDuring(week, neededPeriods({ ...stay, ...hours }, now)));
}

/** The search that she came from, or else one around this spot. */
export function nearbyPath(language: Language, spot: PublicSpot, stay: Stay, search: CarriedSearch): string {
  return searchPath(language, search.destination ?? writeCoordinates(spot), stayOf(stay), search);
}
