import { useLocale, useTranslations } from "next-intl";
import { Rows } from "@/components/ui/rows";
import { formatDays } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import type { PriceDetails } from "@/lib/core/public-price";

interface PriceBreakdownProps {
  price: Pick<PriceDetails, "total" | "breakdown">;
  /** The total comes back every month. */
  isEachMonth?: boolean;
}

export function PriceBreakdown({ price, isEachMonth }: PriceBreakdownProps) {
  const t = useTranslations("spot.price");
  const language = useLocale();
  const rows = price.breakdown.map(({ kind, quantity, unit_price, amount, dates = [] }) => ({
    label: t(kind, {
      quantity,
      price: formatMoney(unit_price, language),
      dates: formatDays(dates, language),
    }),
    value: formatMoney(amount, language),
  }));

  return (
    <div className="space-y-3">
      <Rows rows={rows} />
      <p className="flex items-center justify-between gap-4 border-t border-line pt-3">
        <span>
          <span className="block font-bold">{t(isEachMonth ? "eachMonth" : "total")}</span>{" "}
          <span className="text-sm text-muted">{t("nothingOnTop")}</span>
        </span>{" "}
        <strong className="text-3xl font-extrabold tracking-tight">
          {formatMoney(price.total, language)}
        </strong>
      </p>
    </div>
  );
}
