import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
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
  /** No dates were given. */
  assumesToday: boolean;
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
  assumesToday,
  notice,
  children,
}: BookingPanelProps) {
  const t = useTranslations();
  return (
    <Card id="book" tabIndex={-1} className="space-y-4 shadow-card outline-none">
      <h2 className="text-xl font-bold tracking-tight">{t("spot.yourStay")}</h2>
      <QueryForm
        action={spotPath(useLocale(), spot)}
        scroll={false}
        className="rounded-2xl border border-line-strong"
      >
        <StayField stay={stay} now={now} error={error} submitsOnChange />
        <HiddenFields values={search} />
        <div className="hidden px-3 pb-3 noscript:grid">
          <SubmitButton variant="secondary">{t("spot.updatePrice")}</SubmitButton>
        </div>
      </QueryForm>
      {quote && (
        <div className="stale-while-busy grid grid-cols-1 gap-4">
          {assumesToday && <p className="text-sm text-muted">{t("results.assumesToday")}</p>}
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
