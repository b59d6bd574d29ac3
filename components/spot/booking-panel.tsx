import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { HoursForm } from "@/components/search/hours-form";
import { StartNow } from "@/components/search/start-now";
import { StayField } from "@/components/search/stay-field";
import { suggestOpenHours } from "@/components/search/time-fields";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ChipLink } from "@/components/ui/chip-link";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { QueryForm } from "@/components/ui/query-form";
import { SubmitButton } from "@/components/ui/submit-button";
import { formatDay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import type { CarriedSearch } from "@/lib/core/links";
import { searchPath, spotPath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import { neededPeriod, stayOf, wholeDays } from "@/lib/core/stay";
import { readOpeningHours } from "@/lib/core/typed-hours";
import { alwaysOpen, isOpenDuring } from "@/lib/core/weekly-hours";
import type { PublicSpot } from "@/lib/listings/public-spot";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { QuotedSpot } from "@/lib/search/get-spot";
import { PriceBreakdown } from "./price-breakdown";

interface BookingPanelProps {
  spot: PublicSpot;
  stay: Stay;
  search: CarriedSearch;
  now: Date;
  /** Absent when the stay was refused, and `error` says why. */
  quote?: QuotedSpot;
  error?: string;
  /** What is left of a stay that was refused because it has begun. */
  rest?: Stay;
  /** How the stay was understood, where that is not as it was given. */
  note?: "assumesToday" | "startsNow";
  /** Shown above the price. */
  notice?: ReactNode;
  /** The booking form, shown under the price of a stay that is free. */
  children?: ReactNode;
}

export function BookingPanel({
  spot,
  stay,
  search,
  now,
  quote,
  error,
  rest,
  note,
  notice,
  children,
}: BookingPanelProps) {
  const t = useTranslations();
  const language = useLocale();
  return (
    <Card id="book" tabIndex={-1} className="space-y-4 shadow-card outline-none">
      <h2 className="text-xl font-bold tracking-tight">{t("spot.yourStay")}</h2>
      <QueryForm
        action={spotPath(language, spot)}
        scroll={false}
        className="rounded-2xl border border-line-strong"
      >
        <StayField stay={stay} now={now} error={error} submitsOnChange cue={t("searchForm.change")} />
        <HiddenFields values={search} />
        <div className="hidden px-3 pb-3 noscript:grid">
          <SubmitButton variant="secondary">{t("spot.updatePrice")}</SubmitButton>
        </div>
      </QueryForm>
      {rest && (
        <div className="grid">
          <StartNow stay={rest} href={spotPath(language, spot, rest, search)} />
        </div>
      )}
      {quote && (
        <div className="stale-while-busy grid grid-cols-1 gap-4">
          {note && <p className="text-sm text-muted">{t(`results.${note}`)}</p>}
          {notice}
          <OnlyFirstDay quote={quote} search={search} />
          {quote.available ? (
            <>
              <PriceBreakdown price={quote.price} />
              {children}
            </>
          ) : (
            <NotAvailable quote={quote} search={search} now={now} />
          )}
        </div>
      )}
    </Card>
  );
}

/** People and assistants who think in hotel nights ask for Thursday to Friday when they mean Thursday. */
function OnlyFirstDay({ quote, search }: { quote: QuotedSpot; search: CarriedSearch }) {
  const t = useTranslations("spot");
  const language = useLocale();
  if (quote.days !== 2 || quote.start_time) return null;
  return (
    <p className="flex flex-wrap items-center justify-between gap-2 text-sm text-muted">
      {t("bothDaysCount")}
      <ChipLink href={spotPath(language, quote, wholeDays(quote.from), search)} scroll={false}>
        {t("onlyDay", { weekday: formatDay(quote.from, language, { weekday: "long" }) })}
      </ChipLink>
    </p>
  );
}

/** Why the stay cannot be booked here, and what to try instead. */
function NotAvailable({ quote, search, now }: { quote: QuotedSpot; search: CarriedSearch; now: Date }) {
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
      <ButtonLink href={nearbyPath(language, quote, search)} prefetch={false}>
        {t("nearby")}
      </ButtonLink>
    </>
  );
}

/** The search that she came from, or else one around this spot. */
export function nearbyPath(language: Language, quote: QuotedSpot, search: CarriedSearch): string {
  return searchPath(language, search.destination ?? writeCoordinates(quote), stayOf(quote), search);
}
