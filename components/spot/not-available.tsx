import { useLocale, useTranslations } from "next-intl";
import { HoursForm } from "@/components/search/hours-form";
import { suggestOpenHours } from "@/components/search/suggest-hours";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { searchPath, spotPath } from "@/lib/core/links";
import { neededPeriod, stayOf } from "@/lib/core/stay";
import { alwaysOpen, isOpenDuring, readOpeningHours } from "@/lib/core/weekly-hours";
import type { QuotedSpot } from "@/lib/search/get-spot";

/** Why the stay cannot be booked here, and what to try instead. */
export function NotAvailable({ quote, now }: { quote: QuotedSpot; now: Date }) {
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
      {openHours && <HoursForm path={spotPath(language, quote)} stay={stay} hours={openHours} />}
      <ButtonLink href={searchPath(language, `${quote.latitude}, ${quote.longitude}`, stay)} prefetch={false}>
        {t("nearby")}
      </ButtonLink>
    </>
  );
}
