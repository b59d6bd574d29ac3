import type { HousePoint } from "../house-numbers";
import type { KnownPlace } from "../place";
import { houseNumberOf, wordsLeftOut } from "./left-out";
import type { Match } from "./score-reading";
import type { Understanding } from "./understand";

type LocateHouse = (street: KnownPlace, houseNumber: string) => Promise<HousePoint | undefined>;

/** Each costs a query. */
const maxRivals = 5;

/** Moves each street that the words may mean to the house number among them. */
export async function placeHouses(understanding: Understanding, locate: LocateHouse): Promise<Understanding> {
  const { best, rivals, inPart } = understanding;
  if (!best || inPart || !houseNumberOf(best)) return understanding;
  const near = await Promise.all(
    [best, ...rivals.slice(0, maxRivals)].map((match) => atHouse(match, locate)),
  );
  // Of two streets that fit her words alike, she means the one that has her number.
  const fitsAlike = (match: Match) => match.cost <= best.cost + 1 && wordsLeftOut(match).length === 0;
  const chosen =
    near.find((match, at) => match.place.house?.exact && (at === 0 || fitsAlike(match))) ?? near[0];
  return { best: chosen, rivals: near.filter((match) => match !== chosen), near };
}

/** A landmark too may be the name of an address: Grote Markt 5. */
async function atHouse(match: Match, locate: LocateHouse): Promise<Match> {
  const number = houseNumberOf(match);
  const point = number && (await locate(match.place, number));
  if (!point) return match;
  const { exact, latitude, longitude } = point;
  const id = `${match.place.id}#${number}`;
  return {
    ...match,
    place: { ...match.place, id, kind: "street", latitude, longitude, house: { number, exact } },
  };
}
