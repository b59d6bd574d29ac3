import { useLocale, useTranslations } from "next-intl";
import { formatMoney } from "@/lib/core/money";
import type { PlaceGuide } from "@/lib/search/get-place-guide";
import { searchLimits } from "@/lib/search/search-input";

export function PlaceFigures({ count, hasMore, lowest, usual }: NonNullable<PlaceGuide["figures"]>) {
  const t = useTranslations("placePage.figures");
  const language = useLocale();
  const figures = [
    [t("spots", { count, radius: searchLimits.defaultRadiusKm }), `${count}${hasMore ? "+" : ""}`],
    [t("lowest"), formatMoney(lowest, language)],
    [t("usual"), formatMoney(usual, language)],
  ];
  return (
    <dl className="grid max-w-2xl grid-cols-3 divide-x divide-line">
      {figures.map(([label, value]) => (
        <div key={label} className="flex flex-col-reverse justify-end px-3 first:pl-0 sm:px-8">
          <dt className="text-sm text-muted">{label}</dt>
          <dd className="text-xl font-extrabold tracking-tight sm:text-3xl">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
