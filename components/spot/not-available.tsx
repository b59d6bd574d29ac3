import { useLocale, useTranslations } from "next-intl";
import { HoursForm } from "@/components/search/hours-form";
import { suggestOpenHours } from "@/components/search/suggest-hours";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { type CarriedSearch, searchPath, spotPath } from "@/lib/core/links";
import { neededPeriod, stayOf } from "@/lib/core/stay";
import { readOpeningHours } from "@/lib/core/typed-hours";
import { alwaysOpen, isOpenDuring } from "@/lib/core/weekly-hours";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { QuotedSpot } from "@/lib/search/get-spot";

/** Why the stay cannot be booked here, and what to try instead. */
export function NotAvailable({
  quote,
  search,
  now,
}: {
  quote: QuotedSpot;
  search: CarriedSearch;
  now: Date;
}) {
  const t = useTranslations("spot.unavailable");
  const language = useLocale();
  const stay = stayOf(quote);
  const week = readOpeningHours(quote.opening_hours) ?? alwaysOpen;
  const isClosed = !isOpenDuring(week, neededPeriod(stay, now));
  const openHours = isClosed && quote.days === 1 && suggestOpenHours(week, stay.from, now);

  return (
    <>
      <Notice tone="warning" title={t("title")}>
        <p>{t(isClosed ? "closed" : "taken")}</p>
      </Notice>
      {openHours && (
        <HoursForm path={spotPath(language, quote)} stay={stay} hours={openHours} keep={search} />
      )}
      <ButtonLink
        href={searchPath(language, search.destination ?? writeCoordinates(quote), stay, search)}
        prefetch={false}
      >
        {t("nearby")}
      </ButtonLink>
    </>
  );
}
