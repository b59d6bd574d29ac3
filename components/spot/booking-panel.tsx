import { Repeat } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { StartNow } from "@/components/search/start-now";
import { StayField } from "@/components/search/stay-field";
import { Card } from "@/components/ui/card";
import { ChipLink } from "@/components/ui/chip-link";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { QueryForm } from "@/components/ui/query-form";
import { SubmitButton } from "@/components/ui/submit-button";
import { formatDay } from "@/lib/core/format-stay";
import type { CarriedSearch } from "@/lib/core/links";
import { spotPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { Stay } from "@/lib/core/stay";
import { wholeDays } from "@/lib/core/stay";
import type { PublicSpot } from "@/lib/listings/public-spot";
import type { QuotedSpot } from "@/lib/search/get-spot";
import { NotAvailable } from "./not-available";
import { PriceBreakdown } from "./price-breakdown";

interface BookingPanelProps {
  spot: PublicSpot;
  stay: Stay;
  search: CarriedSearch;
  now: Date;
  /** Absent when the stay was refused, and `error` says why. */
  quote?: QuotedSpot;
  error?: { code: string; detail: string };
  /** Stays that are free in its place: by the month for a long one, others for a monthly one that is not. */
  instead: QuotedSpot[];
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
  instead,
  rest,
  note,
  notice,
  children,
}: BookingPanelProps) {
  const t = useTranslations();
  const language = useLocale();
  const [byTheMonth] = stay.monthly ? [] : instead;
  // Nothing is wrong with such a stay, so its field must not say so.
  const isNotLetMonthly = error?.code === "spot_unavailable";
  return (
    <Card id="book" tabIndex={-1} className="space-y-4 shadow-card outline-none">
      <h2 className="text-xl font-bold tracking-tight">{t("spot.yourStay")}</h2>
      <QueryForm
        action={spotPath(language, spot)}
        scroll={false}
        className="rounded-2xl border border-line-strong"
      >
        <StayField
          stay={stay}
          now={now}
          error={isNotLetMonthly ? undefined : error?.detail}
          submitsOnChange
          cue={t("searchForm.change")}
        />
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
      {byTheMonth && (
        <ChipLink href={spotPath(language, spot, byTheMonth, search)} scroll={false}>
          <Repeat />
          {t("spot.byTheMonth", { amount: formatMoney(byTheMonth.price.total, language) })}
        </ChipLink>
      )}
      {(quote || isNotLetMonthly) && (
        <div className="stale-while-busy grid grid-cols-1 gap-4">
          {note && <p className="text-sm text-muted">{t(`results.${note}`)}</p>}
          {notice}
          {quote && <OnlyFirstDay quote={quote} search={search} />}
          {quote?.available ? (
            <>
              <PriceBreakdown price={quote.price} isEachMonth={quote.monthly} />
              {children}
            </>
          ) : (
            <NotAvailable
              spot={spot}
              stay={stay}
              quote={quote}
              instead={stay.monthly ? instead : []}
              search={search}
              now={now}
            />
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
  if (quote.days !== 2 || quote.start_time || quote.weekdays) return null;
  return (
    <p className="flex flex-wrap items-center justify-between gap-2 text-sm text-muted">
      {t("bothDaysCount")}
      <ChipLink href={spotPath(language, quote, wholeDays(quote.from), search)} scroll={false}>
        {t("onlyDay", { weekday: formatDay(quote.from, language, { weekday: "long" }) })}
      </ChipLink>
    </p>
  );
}
