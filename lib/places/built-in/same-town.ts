import { distanceM } from "@/lib/core/geo";
import type { KnownPlace } from "../place";
import { phrasesOf } from "../text/place-phrases";
import { keyOf } from "../text/words";

/** Sources put one town kilometres apart. Namesakes are further. */
const sameTownM = 10_000;

const spellingsOf = (town: KnownPlace) => phrasesOf(town).flatMap((phrase) => [phrase.joined, keyOf(phrase)]);

/** Finds which of these towns another source's town repeats. */
export function createTownFinder(towns: KnownPlace[]) {
  const bySpelling = new Map<string, KnownPlace[]>();
  for (const town of towns)
    for (const spelling of spellingsOf(town))
      bySpelling.set(spelling, [...(bySpelling.get(spelling) ?? []), town]);
  // A merged municipality, such as Libramont-Chevigny, has its seat in the town that it names first.
  const seatOf = (town: KnownPlace) =>
    (town.kind === "postcode" ? phrasesOf(town)[0]?.words.slice(0, 1) : []) ?? [];
  return (town: KnownPlace) =>
    [...spellingsOf(town), ...seatOf(town)]
      .flatMap((spelling) => bySpelling.get(spelling) ?? [])
      .find((other) => distanceM(other, town) < sameTownM);
}
