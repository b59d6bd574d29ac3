import { useLocale, useTranslations } from "next-intl";
import { commissionOn } from "@/lib/bookings/terms";
import { formatMoney } from "@/lib/core/money";
import { priceStay } from "@/lib/core/price-stay";
import { partsOf } from "@/lib/core/stay";
import type { Listing } from "@/lib/listings/listing";
import { exampleStays, ratesOf } from "@/lib/listings/price-warnings";

const examples = ["hours", "day", "weekend", "week"] as const;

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
  const rates = ratesOf(prices);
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
          {examples.map((name) => {
            const total = rates && priceStay(rates, partsOf(exampleStays[name])).total;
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
