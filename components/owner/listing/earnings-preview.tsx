import { useLocale, useTranslations } from "next-intl";
import { commissionOn } from "@/lib/bookings/terms";
import { formatMoney } from "@/lib/core/money";
import { partsOf, wholeDays } from "@/lib/core/stay";
import type { Listing } from "@/lib/listings/listing";
import { priceStay } from "@/lib/pricing/price-stay";

const [monday, saturday, sunday] = ["2024-01-01", "2024-01-06", "2024-01-07"];

const examples = [
  ["hours", { ...wholeDays(monday), start_time: "09:00", end_time: "12:00" }],
  ["day", wholeDays(monday)],
  ["weekend", wholeDays(saturday, sunday)],
  ["week", wholeDays(monday, sunday)],
] as const;

/** Worked out by the rules that price a real booking. */
export function EarningsPreview({
  prices,
  commissionPercent,
}: {
  prices: Partial<Listing>;
  commissionPercent: number;
}) {
  const t = useTranslations("listing.prices");
  const language = useLocale();
  const rates = prices.day_price && {
    dayPrice: prices.day_price,
    hourPrice: prices.hour_price ?? null,
    weekendPrice: prices.weekend_price ?? null,
    weekPrice: prices.week_price ?? null,
  };
  return (
    <div className="rounded-2xl bg-accent-soft p-4">
      <table className="w-full text-right tabular-nums">
        <thead className="text-xs text-muted">
          <tr className="*:pb-1 *:font-semibold">
            <th className="text-left">{t("stay")}</th>
            <th>{t("driverPays")}</th>
            <th>{t("youEarn")}</th>
          </tr>
        </thead>
        <tbody>
          {examples.map(([name, stay]) => {
            const total = rates && priceStay(rates, partsOf(stay)).total;
            return (
              <tr key={name} className="*:py-1">
                <th scope="row" className="text-left font-medium">
                  {t(`examples.${name}`)}
                </th>
                <td className="text-muted">{total ? formatMoney(total, language) : "–"}</td>
                <td className="font-extrabold">
                  {total ? formatMoney(total - commissionOn(total, commissionPercent), language) : "–"}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="mt-2 text-xs text-muted">{t("commission", { share: commissionPercent / 100 })}</p>
    </div>
  );
}
