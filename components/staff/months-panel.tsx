import { useLocale, useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { Rows } from "@/components/ui/rows";
import { describeMethod } from "@/lib/bookings/monthly/describe-method";
import type { Day } from "@/lib/core/brussels-time";
import { formatDay, formatMonth } from "@/lib/core/format-stay";
import { type Cents, formatMoney, toDecimal } from "@/lib/core/money";
import type { BookingFile } from "@/lib/staff/support/view-booking";
import { ActionLink } from "./links";
import { Panel } from "./panel";

const tones = {
  paid: "success",
  refunded: "neutral",
  announced: "neutral",
  processing: "warning",
  unpaid: "danger",
} as const;

/** How a monthly stay renews, and its months, the latest first. */
export function MonthsPanel({ reference, plan, canEnd }: BookingFile) {
  const t = useTranslations("staff.plan");
  const language = useLocale();
  if (!plan) return null;
  const { price, months, next, unpaid, method, priceChange, ending, owed } = plan;
  const money = (amount: Cents) => formatMoney(amount, language);
  const date = (day: Day) => formatDay(day, language, { day: "numeric", month: "short", year: "numeric" });
  const rows = [
    { label: t("price"), value: money(price) },
    priceChange && {
      label: t(priceChange.isAgreed ? "newPrice" : "proposedPrice", { day: date(priceChange.from) }),
      value: money(priceChange.price),
    },
    next && { label: t("next"), value: `${money(next.amount)} · ${date(next.collectOn)}` },
    (next || method) && {
      label: t("method"),
      value: method ? describeMethod(method, language) : t("byLink"),
    },
    ending && { label: t("lastDay"), value: date(ending.lastDay) },
  ];
  return (
    <Panel
      title={t("title")}
      actions={canEnd && <ActionLink name="end_monthly" on={{ reference }} variant="danger" />}
    >
      {owed > 0 && <Notice tone="danger">{t("owed", { amount: money(owed) })}</Notice>}
      {unpaid && (
        <Notice tone="warning">
          {t("payBy", { amount: money(unpaid.amount), day: date(unpaid.payBy) })}
        </Notice>
      )}
      {ending && <Notice>{t("ended", { by: ending.by })}</Notice>}
      <Rows rows={rows.filter((row) => row !== null)} />
      <ol>
        {months.toReversed().map(({ from, to, state, amount, credited, refunded, refundable }) => (
          <li
            key={from}
            className="grid grid-cols-[1fr_auto] items-center gap-x-3 gap-y-2 border-t border-line py-3"
          >
            <span className="font-semibold">{formatMonth({ from, to }, language)}</span>
            <span className="text-right font-semibold tabular-nums">{money(amount)}</span>
            <span className="flex flex-wrap items-center gap-2 text-sm text-muted">
              <Badge tone={tones[state]}>{t(`states.${state}`)}</Badge>
              {credited > 0 && <span>{t("credited", { amount: money(credited) })}</span>}
              {state === "paid" && refunded > 0 && <span>{t("refunded", { amount: money(refunded) })}</span>}
            </span>
            {refundable > 0 && (
              <ActionLink
                name="refund_booking"
                on={{ reference, month: from, amount: toDecimal(refundable) }}
              />
            )}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
