import { distanceM } from "@/lib/core/geo";
import { type KnownPlace, phrasesOf } from "../place";
import { isNumber, toPhrase } from "../text/words";
import { areaOf } from "./atlas";
import { isCity, isHouseNumber, isPostcode } from "./read-query";
import { belongsTo, type Match } from "./score-reading";

/** The typed numbers that are neither in the place's name nor its postcode. */
function spareNumbers({ place, reading }: Match): string[] {
  // "Rue du 11 Novembre 11" has one to spare.
  const own = new Set([place.postcode, ...phrasesOf(place).flatMap(({ words }) => words)]);
  return reading.name.words.filter((word) => isNumber(word) && !own.delete(word));
}

/** The first spare number. What follows it is a box or the end of a range. */
export function houseNumberOf(match: Match): string | undefined {
  const numbers = spareNumbers(match).filter(isHouseNumber);
  const isArea = match.place.kind === "town" || match.place.kind === "postcode";
  return isArea ? undefined : (numbers.find((number) => !isPostcode(number)) ?? numbers[0])?.toUpperCase();
}

/** Her standard words that had no say in the answer. A street's house number is a matter of its own. */
export function wordsLeftOut(match: Match): string[] {
  const { place, reading, unexplained = [] } = match;
  const words = unexplained.filter((word) => !isNumber(word));
  const { town } = reading;
  const ofTown =
    town && liesOutside(place, town)
      ? [town.postcode ?? "", ...phrasesOf(town).flatMap(({ words }) => words)]
      : [];
  return [
    ...(words.every((word) => isHarmless(word, place)) ? [] : words),
    ...spareNumbers(match).filter((number) => !isUsed(number, match)),
    ...new Set(ofTown),
  ];
}

function isUsed(number: string, match: Match): boolean {
  const { place, reading } = match;
  const isStreet = place.kind === "street";
  if (isStreet && (!isPostcode(number) || number === houseNumberOf(match))) return true;
  if (!isPostcode(number) || reading.postcodeIgnored) return false;
  // A postcode that we do not know is taken to be that of the town beside it.
  const town = place.kind === "town" ? place : reading.town;
  return town !== undefined && (!isStreet || !place.postcode || belongsTo(place, town));
}

/** Said of a place without pointing anywhere else. A stop is often named after its square. */
const isHarmless = (word: string, { kind }: KnownPlace) =>
  word === "centre" || ((kind === "metro" || kind === "station") && (word === "place" || word === "metro"));

/** A namesake just across the border may be the street that she means, but it is not what she said. */
function liesOutside(street: KnownPlace, town: KnownPlace): boolean {
  if (street.kind !== "street" || belongsTo(street, town)) return false;
  if (town.kind === "postcode" && street.postcode) return true;
  if (isCity(town)) return false;
  if (street.municipality && (town.streetsWithinM || street.source === "listings")) return true;
  return distanceM(street, town) > areaOf({ ...town, kind: "town" }).radiusM;
}

/** Standard words as she wrote them: `church rue` is "Kerkstraat" or "rue de l’Église". */
export function asTyped(text: string, words: string[], { townLast = true }): string {
  const tokens = [...text.matchAll(/[\p{L}\p{M}\p{N}]+(?:\.(?=\p{L}\.)\p{L}+)*/gu)];
  const wantedIn = (some: RegExpExecArray[]) => {
    const found = toPhrase(some.join(" ")).words;
    return words.filter((word) => found.includes(word) && found.splice(found.indexOf(word), 1)).length;
  };
  // Drops every token that can be missed, from the town's end: a street may be called after its town.
  const wanted = wantedIn(tokens);
  const kept = (townLast ? tokens.toReversed() : tokens).reduce((rest, token) => {
    const without = rest.filter((other) => other !== token);
    return wantedIn(without) === wanted ? without : rest;
  }, tokens);
  const pieces = kept.map((token, at) => {
    const previous = kept[at - 1];
    if (!previous) return token[0];
    const between = text.slice(previous.index + previous[0].length, token.index);
    return (toPhrase(between).words.length > 0 ? " … " : between) + token[0];
  });
  return pieces.join("").replace(/\s+/g, " ") || text;
}
