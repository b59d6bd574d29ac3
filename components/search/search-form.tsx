import { clsx } from "clsx";
import { Search } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { QueryForm } from "@/components/ui/query-form";
import { SubmitButton } from "@/components/ui/submit-button";
import { type CarriedSearch, pagePath } from "@/lib/core/links";
import { stayFields } from "@/lib/core/parse-stay";
import type { Stay } from "@/lib/core/stay";
import { vehicleSizes } from "@/lib/core/vehicle";
import { DestinationField } from "./destination-field";
import { StayField } from "./stay-field";

interface SearchFormProps {
  destination?: string;
  stay: Stay;
  now: Date;
  /** Other parameters that a new search keeps. */
  options?: CarriedSearch;
  errors?: { destination?: string; stay?: string };
  /** Leaves a phone's screen to the results. */
  compact?: boolean;
  /** For a page that shows what the stay finds. */
  submitsOnChange?: boolean;
}

/** Needs the `searchForm` texts in the browser. */
export function SearchForm({
  destination,
  stay,
  now,
  options = {},
  errors = {},
  compact,
  submitsOnChange,
}: SearchFormProps) {
  const t = useTranslations("searchForm");
  return (
    <search>
      <QueryForm
        action={pagePath(useLocale(), "/search")}
        className={clsx(
          "grid grid-cols-[1fr_auto] items-start gap-1 rounded-3xl border border-line bg-surface shadow-card md:grid-cols-[1fr_1fr_auto] md:gap-2",
          compact ? "p-1" : "p-2",
        )}
      >
        <div className="col-span-2 border-line max-md:border-b max-md:pb-1 md:col-span-1 md:border-r md:pr-2">
          <DestinationField key={destination} defaultValue={destination} error={errors.destination} />
        </div>
        <div className={clsx("min-w-0 max-md:noscript:col-span-2", !compact && "max-md:col-span-2")}>
          <StayField
            stay={stay}
            now={now}
            error={errors.stay}
            submitsOnChange={submitsOnChange}
            namesKinds={!compact}
          />
        </div>
        <HiddenFields values={options} />
        <SubmitButton
          size="large"
          icon={<Search />}
          className={clsx(
            "max-md:noscript:col-span-2 md:min-h-15",
            compact ? "rounded-[1.25rem]! max-md:mt-0.5 max-md:px-4" : "rounded-2xl! max-md:col-span-2",
          )}
        >
          <span className={clsx(compact && "max-md:not-noscript:sr-only")}>{t("search")}</span>
        </SubmitButton>
      </QueryForm>
    </search>
  );
}

const filterFields = ["keywords", "max_total"];

/** An error's sentence, under the part of the search form that it is about. */
export function errorsByField(error?: { field?: string; detail: string }) {
  if (error?.field === "destination") return { destination: error.detail };
  if (filterFields.includes(error?.field ?? "")) return { filter: error };
  if (vehicleSizes.some((size) => size === error?.field)) return { vehicle: error };
  return stayFields.some((field) => field === error?.field)
    ? { stay: error?.detail }
    : { other: error?.detail };
}
