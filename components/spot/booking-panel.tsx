import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { StartNow } from "@/components/search/start-now";
import { StayField } from "@/components/search/stay-field";
import { Card } from "@/components/ui/card";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { QueryForm } from "@/components/ui/query-form";
import { SubmitButton } from "@/components/ui/submit-button";
import { type CarriedSearch, spotPath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import type { PublicSpot } from "@/lib/listings/public-spot";
import type { QuotedSpot } from "@/lib/search/get-spot";
import { NotAvailable } from "./not-available";
import { OnlyFirstDay } from "./only-first-day";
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
