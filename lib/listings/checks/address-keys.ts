import type { Coordinates } from "@/lib/core/geo";
import { houseOf } from "@/lib/places/house-numbers";
import { streetWords } from "@/lib/places/text/vocabulary";
import { toPhrase } from "@/lib/places/text/words";

interface ClaimedAddress {
  street: string;
  houseNumber: string | null;
  postcode: string;
}

/**
 * Two listings are at one address if they have a key in common. The street's name gives one. The `pin` gives
 * another, to about 100 m, because no spelling rule makes "Rue de la Loi" of "Wetstraat". Without a number there is none.
 */
export function addressKeysOf(
  { street, houseNumber, postcode }: ClaimedAddress,
  pin?: Coordinates,
): string[] {
  const [name, number] = houseNumber ? [street, houseNumber] : splitOffNumber(street);
  const house = houseOf(number);
  if (!house) return [];
  const places = [streetKey(name), pin && `${pin.latitude.toFixed(3)},${pin.longitude.toFixed(3)}`];
  return places.flatMap((place) => (place ? `${postcode} ${house} ${place}` : []));
}

/** "Kerkstraat 12" or "12, rue Haute", typed into the street's field. */
function splitOffNumber(street: string): [name: string, number: string] {
  const { name = street, number = "" } =
    (/^(?<name>\D+)(?<number>\d.*)$/.exec(street) ?? /^(?<number>\d+[a-z]?),(?<name>.+)$/i.exec(street))
      ?.groups ?? {};
  return [name, number];
}

/** The name run together, without a linking s, and then the kind of street, which French puts first. */
function streetKey(street: string): string {
  const { words, joined } = toPhrase(street);
  const name = words.filter((word) => !streetWords.has(word)).join("");
  const kind = words.filter((word) => streetWords.has(word)).join("");
  return name ? `${name.replace(/^s(?:ai|i)nt/, "st").replace(/s$/, "")} ${kind}` : joined;
}
