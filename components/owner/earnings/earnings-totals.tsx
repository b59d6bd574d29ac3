import { clsx } from "clsx";
import { useLocale, useTranslations } from "next-intl";
import { Notice } from "@/components/ui/notice";
import { today } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import type { EarningsView } from "@/lib/payouts/earnings/view-earnings";

export function EarningsTotals({ totals }: Pick<EarningsView, "totals">) {
  const t = useTranslations("earnings.totals");
  const language = useLocale();
  const { next, toCome, paidOut, debt } = totals;
  const figures = [
    next && {
      label: t("next", { day: formatDay(today(next.at), language) }),
      amount: next.amount,
      lead: true,
    },
    { label: t("toCome"), amount: toCome },
    { label: t("paidOut"), amount: paidOut },
  ].filter((figure) => figure !== null);
  return (
    <>
      <dl className="grid grid-cols-2 gap-3 sm:auto-cols-fr sm:grid-flow-col sm:grid-cols-none">
        {figures.map(({ label, amount, lead }) => (
          <div
            key={label}
            className={clsx(
              "flex flex-col justify-between rounded-2xl p-4 sm:p-5",
              lead ? "bg-accent text-on-accent max-sm:col-span-2" : "border border-line bg-surface",
            )}
          >
            <dt className={clsx("text-sm font-medium", !lead && "text-muted")}>{label}</dt>
            <dd className={clsx("mt-1 font-bold tracking-tight sm:text-3xl", lead ? "text-4xl" : "text-xl")}>
              {formatMoney(amount, language)}
            </dd>
          </div>
        ))}
      </dl>
      {debt > 0 && <Notice tone="warning">{t("debt", { amount: formatMoney(debt, language) })}</Notice>}
    </>
  );
}
