import { isAbroad } from "../built-in/abroad";
import { type PlaceKind, phrasesOf } from "../place";
import { queryWords } from "../text/query-words";
import { streetWords } from "../text/vocabulary";
import { isDistinctive, isNumber, phraseOf } from "../text/words";
import { type Atlas, isInTown } from "./atlas";
import type { Reading } from "./read-query";
import { exactly, kindAskedFor, type Match } from "./score-reading";

/** For words that name no place as a whole: the landmark among them, or else the town of the address. */
export function understandInPart(text: string, readings: Reading[], atlas: Atlas): Match | undefined {
  const [town] = readings
    .filter((reading) => !reading.townInDoubt && isAddress(reading, text))
    .sort((a, b) => a.cost - b.cost || a.name.words.length - b.name.words.length)
    .flatMap(onlyItsTown);
  return mentionedLandmark(text, readings, atlas) ?? town;
}

export function onlyItsTown(reading: Reading): Match[] {
  const { town, name } = reading;
  return town ? [{ ...exactly, place: town, reading, score: 0, whole: false, unexplained: name.words }] : [];
}

/** Stops and streets are called after too much else to be picked out of other words. */
const mentionedKinds: PlaceKind[] = ["venue", "landmark", "hospital", "airport"];

/** The longest name in "concert Sportpaleis" or "UZ Gent spoed", unless she puts it in another town. */
function mentionedLandmark(text: string, readings: Reading[], atlas: Atlas): Match | undefined {
  const whole = phraseOf(queryWords(text));
  const inTowns = readings.filter(({ town, townMisspelt }) => town && !townMisspelt);
  const mentions = mentionedKinds.flatMap(atlas.ofKind).flatMap((place) =>
    phrasesOf(place)
      .filter(({ words, joined }) => joined.length > 2 && words.some(isDistinctive))
      .filter(({ words }) => ` ${whole.words.join(" ")} `.includes(` ${words.join(" ")} `))
      .flatMap(({ words }) => {
        const inItsTown = inTowns.find(({ town }) => town && isInTown(place, town));
        if (!inItsTown && inTowns.length > 0) return [];
        const reading = inItsTown ?? { name: whole, cost: 0 };
        const unexplained = reading.name.words.filter((word) => !words.includes(word));
        // The Heizelstraat is not the Heizel.
        if (unexplained.some((word) => streetWords.has(word))) return [];
        return [{ ...exactly, place, reading, score: words.length + place.importance, unexplained }];
      }),
  );
  return mentions.sort((a, b) => b.score - a.score)[0];
}

/** About 8,000 inhabitants. A smaller place's name may be there by chance. */
const wellKnownImportance = 0.4;

function isAddress(reading: Reading, text: string): boolean {
  const { town, townLast, townMisspelt } = reading;
  const words = reading.name.words.filter((word) => !isNumber(word));
  const isStreet = words.some((word) => streetWords.has(word));
  if (!town || (!isStreet && isAbroad(words))) return false;
  // "Chaussée de Louvain" is not in Leuven, but "Markt, Tielt" is in Tielt.
  if (isStreet && words.length === 1 && !words.some(isDistinctive) && words[0] !== "markt") return false;
  if (town.kind === "postcode" || kindAskedFor(reading)) return true;
  // In "Lokeren shopping" the town is the only name.
  if (!isStreet && !townMisspelt && !words.some(isDistinctive)) return true;

  const isPunctuated = /[,\d]/.test(text);
  if (!isPunctuated && (town.importance < wellKnownImportance || (townMisspelt && !isStreet))) return false;
  return townLast === true || isStreet;
}
