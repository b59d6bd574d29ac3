import type { Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import type { Listing, ListingField } from "@/lib/listings/listing";

export const listingSteps = ["address", "space", "photos", "prices", "hours", "access"] as const;
export type ListingStep = (typeof listingSteps)[number];

export const stepFields: Record<ListingStep, Exclude<ListingField, "reference">[]> = {
  address: ["street", "house_number", "postcode", "city", "latitude", "longitude"],
  space: ["type", "spaces", "max_length_cm", "max_width_cm", "max_height_cm", "features"],
  photos: ["name", "description"],
  prices: ["day_price", "hour_price", "weekend_price", "week_price"],
  hours: ["opening_hours"],
  access: ["directions", "access_code"],
};

export const maxPhotos = 8;
export const maxImportedPhotos = 4;

/** Stands for the id until the first step is saved, so that opening the form leaves nothing behind. */
export const newListingId = "new";

export function firstOpenStep(answers: Partial<Listing>): ListingStep | undefined {
  return listingSteps.find((step) => stepFields[step].some((field) => answers[field] === undefined));
}

/** A step's page, or without one the preview. */
export function listingPath(language: Language | undefined, id: string, step?: ListingStep): string {
  return pagePath(language, `/owner/listings/${id}${step ? `/${step}` : ""}`);
}

/** Where she checks a listing on a partner's site before it becomes a draft. */
export function importPath(
  language: Language | undefined,
  query: Record<string, string | undefined> = {},
): string {
  return pagePath(language, "/owner/listings/import", query);
}
