import type { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { belgiumBounds, isAroundBelgium } from "@/lib/core/geo";
import { generalError } from "@/lib/core/input";
import type { Fault } from "./field-types";
import { type Listing, type ListingField, listingFields, listingSchema } from "./listing";

export type TypedListing = Partial<Record<ListingField, unknown>>;

/** Reads the fields that `input` has, and gives one refusal for each that is wrong. */
export function checkListing(input: TypedListing): { values: Partial<Listing>; problems: AppError[] } {
  const values: Partial<Listing> = {};
  const problems: AppError[] = [];
  for (const field of listingFields) {
    if (!(field in input)) continue;
    const { data, error } = listingSchema.shape[field].safeParse(input[field]);
    if (error?.issues[0])
      problems.push(errorOf(field, Object.assign(error.issues[0], { input: input[field] })));
    else Object.assign(values, { [field]: data });
  }
  const misplaced = checkPoint(values);
  return { values, problems: misplaced ? [...problems, misplaced] : problems };
}

function errorOf(field: ListingField, issue: z.core.$ZodIssue): AppError {
  const fault = issue.code === "custom" ? (issue.params as Fault | undefined) : undefined;
  if (!fault) return generalError(field, issue);
  return new AppError("invalid_input", fault.reason, { field, params: fault.params });
}

function checkPoint({ latitude, longitude }: Partial<Listing>): AppError | undefined {
  if (latitude === undefined || longitude === undefined || isAroundBelgium({ latitude, longitude }))
    return undefined;
  const swapped = isAroundBelgium({ latitude: longitude, longitude: latitude });
  const onlyLongitudeIsOff = isAroundBelgium({ latitude, longitude: belgiumBounds.east });
  return new AppError("invalid_input", swapped ? "listing_swapped" : "listing_abroad", {
    field: onlyLongitudeIsOff ? "longitude" : "latitude",
    params: { latitude: String(latitude), longitude: String(longitude) },
  });
}
