import { distanceM } from "@/lib/core/geo";
import { findRegion } from "../built-in/regions";
import { cityPostcodes } from "../built-in/towns";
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
  const isOfHouse =
    !isPostcode(number) || number === houseNumberOf(match) || reading.town?.kind === "postcode";
  return (place.kind === "street" && isOfHouse) || number === unknownPostcodeOf(match);
}

/** A postcode that we do not know, and take to be that of the town beside it. */
export function unknownPostcodeOf(match: Match): string | undefined {
  const { place, reading } = match;
  const isStreet = place.kind === "street";
  const code = spareNumbers(match).find((number) => number === reading.unknownPostcode);
  const town = place.kind === "town" ? place : reading.town;
  if (!town || (isStreet && code === houseNumberOf(match))) return undefined;
  return !isStreet || !place.postcode || isPartOf(place, town) ? code : undefined;
}

/** A town that she named and that led to the answer, though the answer lies beyond its border. */
export function townMissed({ place, reading }: Match): KnownPlace | undefined {
  const town = reading.townBeside ?? reading.town;
  if (!town || isPartOf(place, town)) return undefined;
  // "Herstal, Liège" names the province.
  if (place.kind === "town" && findRegion(toPhrase(town.names.local).words)) return undefined;
  // It is then among the words left out.
  if (town === reading.town && liesOutside(place, town)) return undefined;
  const isBorderKnown = (postcodesOf(town) && place.postcode) || (town.streetsWithinM && place.municipality);
  return isBorderKnown ? town : undefined;
}

const postcodesOf = ({ postcode }: KnownPlace) => cityPostcodes.get(postcode ?? "");

const isPartOf = (place: KnownPlace, town: KnownPlace) =>
  belongsTo(place, town) || postcodesOf(town)?.test(place.postcode ?? "");

/** Said of a place without pointing anywhere else. A stop is often named after its square. */
const isHarmless = (word: string, { kind }: KnownPlace) =>
  word === "centre" || ((kind === "metro" || kind === "station") && (word === "place" || word === "metro"));

/** A namesake just across the border may be the street that she means, but it is not what she said. */
function liesOutside(street: KnownPlace, town: KnownPlace): boolean {
  if (street.kind !== "street" || belongsTo(street, town)) return false;
  if (town.kind === "postcode" && street.postcode) return true;
  if (isCity(town) || isPartOf(street, town)) return false;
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
