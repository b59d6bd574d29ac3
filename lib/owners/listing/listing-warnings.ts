import { type Coordinates, distanceM } from "@/lib/core/geo";
import { alwaysOpen } from "@/lib/core/weekly-hours";
import { withoutCode, withoutHouseNumber } from "@/lib/core/withhold";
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
  pin_at_house: "address",
  pin_far: "address",
} as const satisfies Record<string, ListingStep>;

export type ListingWarning = keyof typeof warningSteps;

/** Further from the middle of its town than any Belgian address. */
const farM = 15_000;

const phoneNumber = /(?<![\d.,:])(?:\+|0)[1-9]?(?:[\s./()-]{0,3}\d){8,13}/;
const timeRange = /\d\d?[.:]\d\d\s?-\s?\d\d?[.:]\d\d/g;
const numberBesideStreet =
  /\d\s?[a-z]?$|^\d+[a-z]?(?:,|\s+(?:rue|av|chauss|boulevard|place|chemin|clos|drève))/i;

/** What she may not mean to publish. `town` is the middle of the town that she typed, if known. */
export function listingWarnings(
  listing: Listing,
  { town, isPinGuessed, isPinAtHouse }: { town?: Coordinates; isPinGuessed: boolean; isPinAtHouse: boolean },
): ListingWarning[] {
  const fromTown = town && distanceM(town, listing);
  const others = raised({
    // Nobody lives at a car park.
    empty_house: listing.type !== "lot" && listing.opening_hours !== alwaysOpen,
    pin_unmoved: isPinGuessed,
    pin_at_house: isPinAtHouse,
    pin_far: fromTown !== undefined && fromTown > farM,
  });
  return [...textLeaks(listing), ...others];
}

/** The private details that her public text gives away. */
export function textLeaks(listing: Listing): ListingWarning[] {
  const text = `${listing.name}\n${listing.description ?? ""}`;
  return raised({
    street_number: numberBesideStreet.test(listing.street),
    house_number: withoutHouseNumber(text, listing.house_number) !== text,
    access_code: withoutCode(text, listing.access_code) !== text,
    phone: phoneNumber.test(text.replace(timeRange, "")),
  });
}

function raised(checks: Partial<Record<ListingWarning, boolean>>): ListingWarning[] {
  return (Object.keys(checks) as ListingWarning[]).filter((warning) => checks[warning]);
}
