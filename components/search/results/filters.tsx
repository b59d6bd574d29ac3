import { ArrowUpDown, Plus, SlidersHorizontal, X } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { useTotalFor } from "@/components/spot/total-for";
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
import { isRecurring, stayQuery } from "@/lib/core/stay";
import type { Vehicle } from "@/lib/core/vehicle";
import { anyVehicle, withVehicle } from "@/lib/core/vehicle-query";
import type { SortOrder } from "@/lib/search/cursor";
import { sortOrders } from "@/lib/search/cursor";
import { searchLimits } from "@/lib/search/search-input";
import type { SearchResult } from "@/lib/search/search-result";
import { ToolbarFold } from "../toolbar-fold";
import { useVehicleWords } from "../vehicle-choice";
import { Choices } from "./choices";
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

/** It belongs in a toolbar. Being a GET form, it works without JavaScript. */
export function FilterForm({ destination, stay, options, radiusKm, error }: FilterFormProps) {
  const t = useTranslations();
  const language = useLocale();
  const radius = radiusKm ?? searchLimits.defaultRadiusKm;
  const { type, features, max_total, radius_km, keywords, ...kept } = options;
  const field = (name: "keywords" | "max_total") => ({
    name,
    label: t(`filters.fields.${name}`),
    defaultValue: options[name],
    error: error?.field === name ? error.detail : undefined,
  });

  return (
    <ToolbarFold
      key={JSON.stringify(options)}
      open={Boolean(error)}
      summary={
        <>
          <SlidersHorizontal />
          {t("filters.title")}
        </>
      }
    >
      <QueryForm
        action={pagePath(language, "/search")}
        className="grid grid-cols-1 gap-5 sm:grid-cols-2 lg:grid-cols-4"
      >
        <HiddenFields values={{ destination, ...stayQuery(stay), ...kept }} />
        <Choices
          name="type"
          legend={t("filters.type")}
          chosen={type}
          choices={spotTypes.map((name) => [name, t(`spotTypes.${name}`)])}
        />
        <Choices
          name="features"
          legend={t("filters.features")}
          chosen={features}
          choices={spotFeatures.map((feature) => [feature, t(`spotFeatures.${feature}`)])}
        />
        <TextField
          {...field("max_total")}
          {...(stay.monthly && { label: t("filters.maxPerMonth") })}
          inputMode="decimal"
        />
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
        <TextField
          {...field("keywords")}
          type="search"
          placeholder={t("filters.keywordsExample")}
          className="sm:col-span-2"
        />
        <div className="col-span-full flex justify-between gap-3 border-t border-line pt-4">
          <ClearFilters href={searchPath(language, destination, stay, kept)}>
            {t("filters.clear")}
          </ClearFilters>
          <SubmitButton>{t("filters.apply")}</SubmitButton>
        </div>
      </QueryForm>
    </ToolbarFold>
  );
}

interface ActiveFiltersProps {
  filters: SearchResult["filters"];
  stay: Stay;
  pathWith: (changes: object) => string;
}

/** The filters as they were understood. Each is a link to the same search without it. */
export function ActiveFilters({ filters, stay, pathWith }: ActiveFiltersProps) {
  const t = useTranslations();
  const language = useLocale();
  const totalFor = useTotalFor();
  const { type, features, max_total, keywords } = filters;
  const without = (values: string[], value: string) => values.filter((other) => other !== value).join();
  const chips: [label: string, changes: object][] = [];
  for (const value of type) chips.push([t(`spotTypes.${value}`), { type: without(type, value) }]);
  for (const value of features)
    chips.push([t(`spotFeatures.${value}`), { features: without(features, value) }]);
  if (max_total) {
    const upTo = t("filters.upTo", { amount: formatMoney(max_total, language) });
    chips.push([isRecurring(stay) ? `${upTo} ${totalFor(stay)}` : upTo, { max_total: null }]);
  }
  if (keywords) chips.push([t("filters.quoted", { keywords }), { keywords: null }]);

  return chips.map(([label, changes]) => (
    <ChipLink key={label} href={pathWith(changes)} aria-label={t("filters.remove", { filter: label })}>
      <span className="wrap-anywhere">{label}</span>
      <X />
    </ChipLink>
  ));
}

type VehicleLinkProps = { vehicle: Vehicle; pathWith: (changes: object) => string };

/** Takes her vehicle out of this search and those that she starts from it. Her device still remembers it. */
export function WithoutVehicle({ vehicle, pathWith }: VehicleLinkProps) {
  const label = useTranslations("filters")("remove", { filter: useVehicleWords().nameOf(vehicle) });
  return (
    <Link
      href={pathWith({ ...withVehicle({}), ...anyVehicle })}
      prefetch={false}
      aria-label={label}
      title={label}
      className="-ml-1 grid size-10 place-items-center rounded-full bg-sunken hover:bg-line"
    >
      <X className="size-4" />
    </Link>
  );
}

/** Offers the remembered vehicle to a search whose address names none. */
export function WithVehicle({ vehicle, pathWith }: VehicleLinkProps) {
  const t = useTranslations("myVehicle");
  return (
    <ChipLink href={pathWith(withVehicle({}, vehicle))}>
      <Plus />
      {t("onlyWhatFits", { vehicle: useVehicleWords().nameOf(vehicle) })}
    </ChipLink>
  );
}

export function SortLinks({ sort, pathWith }: { sort: SortOrder; pathWith: (changes: object) => string }) {
  const t = useTranslations("filters.sort");
  return (
    <nav
      aria-label={t("title")}
      className="flex items-center rounded-full bg-sunken p-1 text-sm font-semibold"
    >
      <ArrowUpDown className="mr-1.5 ml-2 size-4 text-muted max-sm:hidden" />
      {sortOrders.map((order) => (
        <Link
          key={order}
          href={pathWith({ sort: order === "distance" ? null : order })}
          prefetch={false}
          aria-current={order === sort || undefined}
          className="rounded-full px-3 py-1.5 text-muted hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:ring aria-[current]:ring-line-strong"
        >
          {t(order)}
        </Link>
      ))}
    </nav>
  );
}
