import { ArrowUpDown, SlidersHorizontal, X } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { buttonClasses } from "@/components/ui/button";
import { ChipLink } from "@/components/ui/chip-link";
import { SelectField, TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { QueryForm } from "@/components/ui/query-form";
import { SubmitButton } from "@/components/ui/submit-button";
import type { CarriedSearch } from "@/lib/core/links";
import { pagePath, searchPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { spotFeatures, spotTypes } from "@/lib/core/spot";
import type { Stay } from "@/lib/core/stay";
import { stayQuery } from "@/lib/core/stay";
import type { SortOrder } from "@/lib/search/cursor";
import { sortOrders } from "@/lib/search/cursor";
import { searchLimits } from "@/lib/search/search-input";
import type { SearchResult } from "@/lib/search/search-result";
import { ClearFilters } from "./clear-filters";

const usualRadiiKm = [0.5, 1, 3, 5, 10, 25, 50, 100];

interface FilterFormProps {
  destination: string;
  stay: Stay;
  /** As they stand in the address, so that a refused one can be corrected. */
  options: CarriedSearch;
  radiusKm?: number;
  error?: { field?: string; detail: string };
}

/** Being a `<details>` around a GET form, it works without JavaScript. */
export function FilterForm({ destination, stay, options, radiusKm, error }: FilterFormProps) {
  const t = useTranslations();
  const language = useLocale();
  const radius = radiusKm ?? searchLimits.defaultRadiusKm;
  const field = (name: "keywords" | "max_total" | "vehicle_height_cm") => ({
    name,
    label: t(`filters.fields.${name}`),
    defaultValue: options[name],
    error: error?.field === name ? error.detail : undefined,
  });

  return (
    <details key={JSON.stringify(options)} open={Boolean(error)}>
      <summary className={buttonClasses({ variant: "secondary", size: "small", className: "list-none" })}>
        <SlidersHorizontal />
        {t("filters.title")}
      </summary>
      <QueryForm
        action={pagePath(language, "/search")}
        className="mt-3 grid grid-cols-1 gap-5 rounded-2xl border border-line bg-surface p-4 shadow-card sm:grid-cols-2 sm:p-6 lg:grid-cols-4"
      >
        <HiddenFields values={{ destination, ...stayQuery(stay), sort: options.sort }} />
        <Choices
          name="type"
          legend={t("filters.type")}
          chosen={options.type}
          choices={spotTypes.map((type) => [type, t(`spotTypes.${type}`)])}
        />
        <Choices
          name="features"
          legend={t("filters.features")}
          chosen={options.features}
          choices={spotFeatures.map((feature) => [feature, t(`spotFeatures.${feature}`)])}
        />
        <TextField {...field("max_total")} inputMode="decimal" />
        <TextField {...field("vehicle_height_cm")} inputMode="numeric" />
        <SelectField
          name="radius_km"
          label={t("filters.radius")}
          defaultValue={radius === searchLimits.defaultRadiusKm ? "" : radius}
        >
          {[...new Set([...usualRadiiKm, radius])]
            .sort((a, b) => a - b)
            .map((km) => (
              <option key={km} value={km === searchLimits.defaultRadiusKm ? "" : km}>
                {t("filters.km", { radius: km })}
              </option>
            ))}
        </SelectField>
        <TextField {...field("keywords")} type="search" placeholder={t("filters.keywordsExample")} />
        <div className="col-span-full flex justify-between gap-3 border-t border-line pt-4">
          <ClearFilters href={searchPath(language, destination, stay, { sort: options.sort })}>
            {t("filters.clear")}
          </ClearFilters>
          <SubmitButton>{t("filters.apply")}</SubmitButton>
        </div>
      </QueryForm>
    </details>
  );
}

interface ChoicesProps {
  name: string;
  legend: string;
  /** With commas between them. */
  chosen?: string;
  choices: [value: string, label: string][];
}

function Choices({ name, legend, chosen = "", choices }: ChoicesProps) {
  const values = chosen.split(",").map((value) => value.trim().toLowerCase());
  return (
    <fieldset className="sm:col-span-2">
      <legend className="mb-2 text-sm font-semibold">{legend}</legend>
      <div className="flex flex-wrap gap-2">
        {choices.map(([value, label]) => (
          <label
            key={value}
            className="flex min-h-10 cursor-pointer items-center gap-2 rounded-full border border-line px-3.5 text-sm font-medium hover:border-ink has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="checkbox"
              name={name}
              value={value}
              defaultChecked={values.includes(value)}
              className="size-4"
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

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

export function SortLinks({ sort, pathWith }: { sort: SortOrder; pathWith: (changes: object) => string }) {
  const t = useTranslations("filters.sort");
  return (
    <nav aria-label={t("title")} className="flex items-center rounded-xl bg-sunken p-1 text-sm font-semibold">
      <ArrowUpDown className="mx-1.5 size-4 text-muted" />
      {sortOrders.map((order) => (
        <Link
          key={order}
          href={pathWith({ sort: order === "distance" ? null : order })}
          prefetch={false}
          aria-current={order === sort || undefined}
          className="rounded-lg px-3 py-1.5 text-muted hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:ring aria-[current]:ring-line-strong"
        >
          {t(order)}
        </Link>
      ))}
    </nav>
  );
}
