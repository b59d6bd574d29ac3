import { keyOf, toPhrase } from "@/lib/places/text/words";
import type { Listing } from "./listing";

const parts = ["street", "houseNumber", "postcode", "city"] as const;
type Part = (typeof parts)[number];

export type Address = Partial<Record<Part, string | null>>;

export function addressOf({ street, house_number, postcode, city }: Partial<Listing>): Address {
  return { street, houseNumber: house_number, postcode, city };
}

const meaningOf = (text: string) => keyOf(toPhrase(text));

/** The parts that say something else. Filling one in, or writing "Sint" for "St.", changes nothing. */
export function addressChanges(before: Address, after: Address): Part[] {
  return parts.filter((part) => {
    const [was, is] = [before[part], after[part]];
    return was && is && meaningOf(was) !== meaningOf(is);
  });
}

/** Whether a pin that was placed for one address says nothing about the other. */
export function needsNewPin(before: Address, after: Address): boolean {
  return addressChanges(before, after).some((part) => part !== "houseNumber");
}
