import { useLocale, useTranslations } from "next-intl";
import { Rows } from "@/components/ui/rows";
import { formatMoney } from "@/lib/core/money";
import type { PriceDetails } from "@/lib/core/public-price";

export function PriceBreakdown({ price }: { price: Pick<PriceDetails, "total" | "breakdown"> }) {
  const t = useTranslations("spot.price");
  const language = useLocale();
  const rows = price.breakdown.map(({ kind, quantity, unit_price, amount }) => ({
    label: t(kind, { quantity, price: formatMoney(unit_price, language) }),
    value: formatMoney(amount, language),
  }));

  return (
    <div className="space-y-3">
      <Rows rows={rows} />
      <p className="flex items-center justify-between gap-4 border-t border-line pt-3">
        <span>
          <span className="block font-bold">{t("total")}</span>{" "}
          <span className="text-sm text-muted">{t("nothingOnTop")}</span>
        </span>{" "}
        <strong className="text-3xl font-extrabold tracking-tight">
          {formatMoney(price.total, language)}
        </strong>
      </p>
    </div>
  );
}
