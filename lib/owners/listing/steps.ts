import { AppError, isAppError } from "@/lib/core/app-error";
import type { Coordinates } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import type { Listing, ListingField } from "@/lib/listings/listing";
import { readCoordinates } from "@/lib/places/text/coordinates";

export const listingSteps = ["address", "space", "photos", "prices", "hours", "access"] as const;
export type ListingStep = (typeof listingSteps)[number];

export const stepFields: Record<ListingStep, Exclude<ListingField, "reference" | "date_prices">[]> = {
  address: ["street", "house_number", "postcode", "city", "latitude", "longitude"],
  space: ["type", "spaces", "max_length_cm", "max_width_cm", "max_height_cm", "features"],
  photos: ["name", "description"],
  prices: ["day_price", "hour_price", "weekend_price", "week_price", "month_price"],
  hours: ["opening_hours"],
  access: ["directions", "access_code"],
};

export const maxPhotos = 8;
export const maxImportedPhotos = 4;
/** How long a removed photo can be put back. */
export const removedPhotoHours = 24;

/** Stands for the id until the first step is saved, so that opening the form leaves nothing behind. */
export const newListingId = "new";

/** Chosen from what the form offers, where the others are typed. */
export const choiceFields = ["type", "features", "opening_hours"] as const;

/** What a step's fields show: a checked value, or the text as she left it. */
export type StepValues = {
  [Field in ListingField]?: Listing[Field] | (Field extends (typeof choiceFields)[number] ? never : string);
} & { point?: string };

export type UnfinishedSteps = Partial<Record<ListingStep, StepValues>>;

export const isStepAnswered = (answers: Partial<Listing>, step: ListingStep) =>
  stepFields[step].every((field) => answers[field] !== undefined);

export function firstOpenStep(listing: {
  answers: Partial<Listing>;
  unfinished?: UnfinishedSteps;
}): ListingStep | undefined {
  return listingSteps.find((step) => !isStepAnswered(listing.answers, step) || listing.unfinished?.[step]);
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

/** The outcome of an uploaded spreadsheet. */
export function uploadPath(language: Language, upload: string, query: Record<string, string> = {}): string {
  return `${pagePath(language, "/owner/spreadsheet", { upload, ...query })}#outcome`;
}

/** The pin's field: both coordinates in one, as a map app copies them. */
export function readTypedPoint(typed: string): Coordinates | AppError {
  const field = "point";
  try {
    return readCoordinates(typed.trim()) ?? new AppError("invalid_input", "listing_point", { field });
  } catch (error) {
    if (!isAppError(error)) throw error;
    error.details.field = field;
    return error;
  }
}
