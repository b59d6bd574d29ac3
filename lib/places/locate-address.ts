import type { Coordinates } from "@/lib/core/geo";
import type { PlacesContext } from "./gazetteer";
import { wordsLeftOut } from "./match/left-out";
import { belongsTo, type Match } from "./match/score-reading";
import { isDistinctive, toPhrase } from "./text/words";

export interface Address {
  street: string;
  houseNumber?: string | null;
  postcode: string;
  city: string;
}

export interface LocatedAddress extends Coordinates {
  /** `street` is somewhere along it, and not at this house. */
  precision: "house" | "street";
}

/** One wrong letter in a shorter word is as likely to be another street. */
const leastLettersForTypo = 8;

/** Only the start of the field is a house: "box 3" and "next to 12" hold another number. */
const ownNumber = /(?<=^\W*(?:(?:n[ro]?|nummer|num[eé]ro|number)\W*)?)\d+(?:\s?(?:bis|ter|[a-z])\b)?/i;

/** Where an address is. Undefined unless that very street is known in that town. */
export async function locateAddress(
  { gazetteer }: PlacesContext,
  { street, houseNumber, postcode, city }: Address,
): Promise<LocatedAddress | undefined> {
  const [number] = houseNumber?.match(ownNumber) ?? [];
  const line = number ? `${street} ${number.replace(" ", "")}` : street;
  const edition = await gazetteer.current();
  async function find(locality: string): Promise<LocatedAddress | undefined> {
    const { best, inPart } = await edition.lookUp(`${line}, ${locality}`);
    if (!best || inPart || !isThatStreet(best, street) || !isInThatTown(best, postcode)) return undefined;
    const { latitude, longitude, house } = best.place;
    return { latitude, longitude, precision: number && house?.exact ? "house" : "street" };
  }
  const found = await find(`${postcode} ${city}`);
  // A hamlet that we do not know says nothing against the postcode.
  return found || (await edition.understand(city)).best ? found : find(postcode);
}

function isThatStreet(match: Match, street: string): boolean {
  const isLong = (word: string) => isDistinctive(word) && word.length >= leastLettersForTypo;
  const allowedTypos = toPhrase(street).words.some(isLong) ? 1 : 0;
  const isWhole = match.whole && wordsLeftOut(match).length === 0;
  return match.place.kind === "street" && isWhole && match.typos <= allowedTypos;
}

function isInThatTown({ place, reading: { town } }: Match, postcode: string): boolean {
  if (place.postcode === postcode) return true;
  return town !== undefined && (!place.postcode || belongsTo(place, town));
}
