import { useLocale, useTranslations } from "next-intl";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { addDays } from "@/lib/core/brussels-time";
import { formatDay, formatMonth } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import type { MonthlyStay } from "@/lib/owners/calendar/view-monthly-stay";

/** What is going to change about a monthly stay: its end, or its price. */
export function MonthlyNotices({ stay: { ending, priceChange } }: { stay: MonthlyStay }) {
  const t = useTranslations("ownerBookings.months");
  const language = useLocale();
  return (
    <>
      {ending && (
        <Notice title={t("lastDay", { day: formatDay(ending.lastDay, language) })}>
          {t(`endedBy.${ending.by}`)}
        </Notice>
      )}
      {priceChange && (
        <Notice>
          {t(priceChange.isAgreed ? "priceAgreed" : "priceAsked", {
            amount: formatMoney(priceChange.price, language),
            day: formatDay(priceChange.from, language),
            lastDay: formatDay(addDays(priceChange.from, -1), language),
          })}
        </Notice>
      )}
    </>
  );
}

/** Latest first, since the list grows for as long as the driver stays. */
export function Months({ stay }: { stay: MonthlyStay }) {
  const t = useTranslations("ownerBookings");
  const language = useLocale();
  const money = (amount: number) => formatMoney(amount, language);
  return (
    <Card className="space-y-2">
      <h2 className="font-bold">{t("months.title", { amount: money(stay.price) })}</h2>
      <ol className="divide-y divide-line">
        {stay.months.toReversed().map(({ from, to, state, amount, givenBack, share }) => (
          <li key={from} className="flex justify-between gap-3 py-2.5">
            <div className="min-w-0">
              <p className="font-semibold">{formatMonth({ from, to }, language)}</p>
              <p className="text-sm text-muted">{t(`months.states.${state}`, { amount: money(amount) })}</p>
              {givenBack > 0 && state === "paid" && (
                <p className="text-sm text-muted">{t("months.credited", { amount: money(givenBack) })}</p>
              )}
            </div>
            <p className="shrink-0 text-right font-bold tabular-nums">
              <span className="block text-xs font-normal text-muted">{t("share")}</span>
              {money(share)}
            </p>
          </li>
        ))}
      </ol>
      <p className="text-sm text-muted">{t("months.payout")}</p>
    </Card>
  );
}
