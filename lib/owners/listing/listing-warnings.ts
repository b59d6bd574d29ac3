import { type Coordinates, distanceM } from "@/lib/core/geo";
import { alwaysOpen } from "@/lib/core/weekly-hours";
import type { Listing } from "@/lib/listings/listing";
import type { ListingStep } from "./steps";

/** Each warning, with the step that mends it. */
export const warningSteps = {
  street_number: "address",
  house_number: "photos",
  access_code: "photos",
  phone: "photos",
  empty_house: "hours",
  pin_unmoved: "address",
  pin_far: "address",
} as const satisfies Record<string, ListingStep>;

export type ListingWarning = keyof typeof warningSteps;

/** Further from the middle of its town than any Belgian address. */
const farM = 15_000;

const phoneNumber = /(?<![\d.,:])(?:\+|0)[1-9]?(?:[\s./()-]{0,3}\d){8,13}/;
const timeRange = /\d\d?[.:]\d\d\s?-\s?\d\d?[.:]\d\d/g;
/** Starts only at a number's first digit, or a long run of them takes quadratic time in every imported row. */
const measure =
  /(?:(?<!\d)\d+[.,:]\d+|€\s?\d+|(?<!\d)\d+\s?(?:(?:min|met|mèt|euro|auto|wagen|voiture|car|plaats|place|space|plätze)\p{L}*|k?m|cm|kw|h|u|uur|uhr|€|%))(?![\p{L}\d])|24\/7/giu;
const numberBesideStreet =
  /\d\s?[a-z]?$|^\d+[a-z]?(?:,|\s+(?:rue|av|chauss|boulevard|place|chemin|clos|drève))/i;

/** What she may not mean to publish. `town` is the middle of the town that she typed, if known. */
export function listingWarnings(listing: Listing, town?: Coordinates): ListingWarning[] {
  const fromTown = town && distanceM(town, listing);
  const others = raised({
    // Nobody lives at a car park.
    empty_house: listing.type !== "lot" && listing.opening_hours !== alwaysOpen,
    pin_unmoved: fromTown !== undefined && fromTown < 1,
    pin_far: fromTown !== undefined && fromTown > farM,
  });
  return [...textLeaks(listing), ...others];
}

/** The private details that her public text gives away. */
export function textLeaks(listing: Listing): ListingWarning[] {
  const text = `${listing.name}\n${listing.description ?? ""}`;
  return raised({
    street_number: numberBesideStreet.test(listing.street),
    house_number: holdsHouseNumber(text, listing.house_number),
    access_code: holdsCode(text, listing.access_code),
    phone: phoneNumber.test(text.replace(timeRange, "")),
  });
}

function raised(checks: Partial<Record<ListingWarning, boolean>>): ListingWarning[] {
  return (Object.keys(checks) as ListingWarning[]).filter((warning) => checks[warning]);
}

/** House 5 is not given away by "5 minutes" or "2.5 m". */
function holdsHouseNumber(text: string, houseNumber: string | null): boolean {
  const [digits] = houseNumber?.match(/\d+/) ?? [];
  return (
    digits !== undefined && (text.replace(measure, " ").match(/\d+/g) ?? []).some((run) => run === digits)
  );
}

/** The whole code however it is spaced, or the number in one such as "gate 4821#". */
function holdsCode(text: string, code: string | null): boolean {
  const bare = (words: string) => words.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  const secrets = [bare(code ?? ""), ...(code?.match(/\d{3,}/g) ?? [])];
  return secrets.some((secret) => secret.length >= 3 && bare(text).includes(secret));
}
