import { X } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ChipLink } from "@/components/ui/chip-link";
import { formatMoney } from "@/lib/core/money";
import type { SearchResult } from "@/lib/search/search-result";

interface ActiveFiltersProps {
  filters: SearchResult["filters"];
  pathWith: (changes: object) => string;
}

/** The filters as they were understood. Each is a link to the same search without it. */
export function ActiveFilters({ filters, pathWith }: ActiveFiltersProps) {
  const t = useTranslations();
  const language = useLocale();
  const { type, features, max_total, vehicle_height_cm, keywords } = filters;
  const without = (values: string[], value: string) => values.filter((other) => other !== value).join();
  const chips: [label: string, changes: object][] = [];
  for (const value of type) chips.push([t(`spotTypes.${value}`), { type: without(type, value) }]);
  for (const value of features)
    chips.push([t(`spotFeatures.${value}`), { features: without(features, value) }]);
  if (max_total)
    chips.push([t("filters.upTo", { amount: formatMoney(max_total, language) }), { max_total: null }]);
  if (vehicle_height_cm)
    chips.push([t("filters.height", { cm: vehicle_height_cm }), { vehicle_height_cm: null }]);
  if (keywords) chips.push([t("filters.quoted", { keywords }), { keywords: null }]);
  if (chips.length === 0) return null;

  return (
    <ul className="flex flex-wrap gap-2">
      {chips.map(([label, changes]) => (
        <li key={label} className="grid">
          <ChipLink href={pathWith(changes)} aria-label={t("filters.remove", { filter: label })}>
            <span className="wrap-anywhere">{label}</span>
            <X />
          </ChipLink>
        </li>
      ))}
    </ul>
  );
}
