import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { languageInput, numeric, optional, someOf, text } from "@/lib/core/input";
import type { CarriedSearch } from "@/lib/core/links";
import { fromDecimal, toDecimal } from "@/lib/core/money";
import { spotFeatures, spotTypes } from "@/lib/core/spot";
import { type Dimension, sizeName, vehicleRanges } from "@/lib/core/vehicle";
import { cursorInput, sortOrders } from "./cursor";
import { readKeywords } from "./keywords";

export const searchLimits = {
  defaultRadiusKm: 3,
  maxRadiusKm: 100,
  defaultPageSize: 20,
  maxPageSize: 50,
  /** Meilisearch ignores any further word. */
  maxKeywords: 10,
};

/** The inputs that take several values, with commas between them or by repeating the name. */
export const listInputs = ["type", "features", "weekdays", "except"];

const amountInput = z
  .union([z.string(), z.number()])
  .transform((amount) => fromDecimal(String(amount)))
  .pipe(z.int().positive());

export const keywordsInput = optional(
  z.preprocess(
    (value) => (typeof value === "number" ? String(value) : value),
    text(200).refine((typed) => readKeywords(typed).length <= searchLimits.maxKeywords, {
      params: { tooMany: true },
    }),
  ),
).describe("Words that the listing must all hold, in its name, description, address, type or features.");

export const radiusInput = optional(numeric(z.number().positive().max(searchLimits.maxRadiusKm)));

function sizeInput(dimension: Dimension) {
  const { min, max } = vehicleRanges[dimension];
  return optional(numeric(z.int().min(min).max(max))).describe(
    `Leaves out spots with a lower ${dimension} limit. Those that state none stay.`,
  );
}

export const filtersInput = z.object({
  type: someOf(spotTypes).describe("Any of these types."),
  features: someOf(spotFeatures).describe("All of these features."),
  vehicle_length_cm: sizeInput("length"),
  vehicle_width_cm: sizeInput("width"),
  vehicle_height_cm: sizeInput("height"),
  max_total: optional(amountInput).describe("The highest total for the whole stay, in euros."),
  keywords: keywordsInput,
});

export const searchOptionsInput = z.object({
  radius_km: radiusInput,
  ...filtersInput.shape,
  sort: optional(z.enum(sortOrders)).describe("By `distance`, the default, or by `price`."),
  language: optional(languageInput),
  limit: optional(numeric(z.int().min(1).max(searchLimits.maxPageSize))),
  cursor: optional(cursorInput),
});

export type Filters = Partial<z.output<typeof filtersInput>>;

export const hasFilters = (filters: Filters) => Object.values(filters).some((filter) => filter !== undefined);

const sizeError = (dimension: Dimension) => () =>
  new AppError("invalid_input", `vehicle_${dimension}`, {
    field: sizeName(dimension),
    params: vehicleRanges[dimension],
  });

export const searchErrors = {
  radius_km: () => new AppError("invalid_radius", "range", { field: "radius_km", params: searchLimits }),
  max_total: () => new AppError("invalid_input", "max_total", { field: "max_total" }),
  vehicle_length_cm: sizeError("length"),
  vehicle_width_cm: sizeError("width"),
  vehicle_height_cm: sizeError("height"),
  cursor: () => new AppError("invalid_input", "cursor", { field: "cursor" }),
  keywords: (issue: z.core.$ZodIssue) =>
    issue.code === "custom" && issue.params?.tooMany
      ? new AppError("invalid_input", "keywords", { field: "keywords", params: searchLimits })
      : undefined,
};

/** The filters as they were understood, in the form in which they can be sent again. */
export function writeFilters(filters: Filters) {
  return {
    type: filters.type ?? [],
    features: filters.features ?? [],
    vehicle_length_cm: filters.vehicle_length_cm ?? null,
    vehicle_width_cm: filters.vehicle_width_cm ?? null,
    vehicle_height_cm: filters.vehicle_height_cm ?? null,
    max_total: filters.max_total === undefined ? null : toDecimal(filters.max_total),
    keywords: filters.keywords ?? null,
  };
}

const setByTheEntryPoint = ["language", "limit", "cursor"];
export const carriedNames = ["destination", ...Object.keys(searchOptionsInput.shape)].filter(
  (name) => !setByTheEntryPoint.includes(name),
);

// Half a surrogate pair cannot be stored as JSON.
const carriedValue = text(200)
  .min(1)
  .refine((value) => !/\p{Surrogate}/u.test(value));

const isPlain = (value: unknown) => typeof value === "string" || typeof value === "number";

/** The search in an address, a form or an order. Its values are judged when it is searched for again. */
export function carriedSearch(input: Record<string, unknown>): CarriedSearch {
  return Object.fromEntries(
    carriedNames.flatMap((name) => {
      const { data } = carriedValue.safeParse([input[name]].flat().filter(isPlain).join());
      return data ? [[name, data]] : [];
    }),
  );
}
