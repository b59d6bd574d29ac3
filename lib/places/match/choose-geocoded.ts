import { distanceM } from "@/lib/core/geo";
import type { Geocoded } from "../geocoder";
import { type KnownPlace, phrasesOf } from "../place";
import { standardWords, streetWords } from "../text/vocabulary";
import { countTypos, isDistinctive, isNumber, type Phrase, plainWords, toPhrase } from "../text/words";
import { isInTown } from "./atlas";
import { compareName, type Fit } from "./compare-name";
import { houseNumberOf, wordsLeftOut } from "./left-out";
import type { Reading } from "./read-query";
import { exactly, type Match } from "./score-reading";

/**
 * A geocoder nearly always answers, if need be by ignoring most of the words. This keeps the answers that
 * account for all of them: the closest first, and otherwise in the geocoder's order.
 */
export function chooseGeocoded(answers: Geocoded[], readings: Reading[]): Match[] {
  return answers
    .flatMap((answer) =>
      readings
        .filter((reading) => isWithin(answer.place, reading))
        .flatMap((reading) => {
          const fit = fitOf(reading.name, answer);
          return fit ? [{ ...fit, place: answer.place, reading, score: 0 }] : [];
        })
        .filter((match) => match.place.kind !== "street" || isHerAddress(match))
        .slice(0, 1),
    )
    .sort((a, b) => a.typos - b.typos || Number(!a.place.house) - Number(!b.place.house));
}

const isWithin = (place: KnownPlace, { area, town }: Reading) =>
  town ? isInTown(place, town) : !area || distanceM(area, place) < area.radiusM;

/** Not a namesake in the next town, nor another house in the street. */
const isHerAddress = (match: Match) =>
  wordsLeftOut(match).length === 0 &&
  (!match.place.house || match.place.house.number === houseNumberOf(match));

/** As much as a dropped first name and a typo cost together. */
const maxStreetCost = 30;

function fitOf(typed: Phrase, { place, sort, address }: Geocoded): Fit | undefined {
  const named = phrasesOf(place).flatMap(({ words, joined }) => [...words, joined]);
  const around = toPhrase(address).words;
  // A postcode alone needs an answer that is called so.
  if (typed.words.every(isNumber)) return named.includes(typed.joined) ? exactly : undefined;
  if (named.includes(typed.joined) && typed.words.some(isDistinctive) && typed.words.length > 1)
    return exactly;

  const words = typed.words.filter((word) => named.includes(word) || !around.includes(word));
  if (place.kind === "street") {
    const fit = compareName({ ...typed, words }, place);
    return fit && !fit.unfinished && fit.cost < maxStreetCost ? fit : undefined;
  }

  const spelt = plainWords(place.names.local);
  const isSaid = (word: string) => named.includes(word) || abbreviates(word, spelt);
  const isMisspelt = (word: string) =>
    !isSaid(word) && word.length > 5 && named.some((other) => countTypos(word, other));
  const inName = words.filter((word) => isSaid(word) || isMisspelt(word));
  const others = words.filter(
    (word) => !inName.includes(word) && !isNumber(word) && word !== standardWords.get(sort),
  );
  // With more than its town's name, a place may be called a hotel or a campus. It is never a street.
  const isNamed = inName.some((word) => isDistinctive(word) && !around.includes(word));
  const mayBeAdded = (word: string) => isNamed && !isDistinctive(word) && !streetWords.has(word);
  if (inName.length === 0 || !others.every(mayBeAdded)) return undefined;
  return { ...exactly, typos: inName.filter(isMisspelt).length };
}

/** Whether the word is the starts of several words in a row, as UHasselt and ULB are. */
function abbreviates(word: string, name: string[]): boolean {
  const spells = (rest: string, [first, ...others]: string[], used: number): boolean => {
    if (!rest) return used > 1;
    if (!first) return false;
    // Each word gives its first letter or all of them, and small ones may give none.
    return (
      [first[0] ?? "", first].some(
        (start) => rest.startsWith(start) && spells(rest.slice(start.length), others, used + 1),
      ) ||
      ((used === 0 || first.length <= 3) && spells(rest, others, used))
    );
  };
  return spells(word, name.slice(0, 12), 0);
}
