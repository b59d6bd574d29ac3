import { isAbroad } from "../built-in/abroad";
import type { KnownPlace } from "../place";
import { streetWords } from "../text/vocabulary";
import { isDistinctive, isNumber } from "../text/words";
import type { Reading } from "./read-query";
import { kindAskedFor } from "./score-reading";

/** About 8,000 inhabitants. A smaller place's name may be there by chance. */
const wellKnownImportance = 0.4;

/** The town in an address whose street we do not know. */
export function townToFallBackOn(readings: Reading[], text: string): KnownPlace | undefined {
  return readings
    .filter((reading) => !reading.townInDoubt && isAddress(reading, text))
    .sort((a, b) => a.cost - b.cost || a.name.words.length - b.name.words.length)[0]?.town;
}

function isAddress(reading: Reading, text: string): boolean {
  const { town, townLast, townMisspelt } = reading;
  const words = reading.name.words.filter((word) => !isNumber(word));
  const isStreet = words.some((word) => streetWords.has(word));
  if (!town || (!isStreet && isAbroad(words))) return false;
  // "Chaussée de Louvain" is not in Leuven, but "Markt, Tielt" is in Tielt.
  if (isStreet && words.length === 1 && !words.some(isDistinctive) && words[0] !== "markt") return false;
  if (town.kind === "postcode" || kindAskedFor(reading)) return true;

  const isPunctuated = /[,\d]/.test(text);
  if (!isPunctuated && (town.importance < wellKnownImportance || (townMisspelt && !isStreet))) return false;
  return townLast === true || isStreet;
}
