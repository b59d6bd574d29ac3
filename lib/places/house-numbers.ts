import { inArray } from "drizzle-orm";
import { type Coordinates, distanceM } from "@/lib/core/geo";
import type { Database } from "@/lib/platform/database";
import { streetsNamedLike } from "./find-candidates";
import type { KnownPlace } from "./place";
import { streetHouses } from "./tables";

export interface House extends Coordinates {
  /** As `houseKey` writes its number. */
  key: string;
}

export interface HousePoint extends Coordinates {
  /** False for a number that the register lacks, which is put between or beside its neighbours. */
  exact: boolean;
}

/** The longest roads under one name and numbering run about this far from the middle of any of their parts. */
const longestStreetM = 12_000;
/** A built-in or OpenStreetMap street is the register's namesake if that has a house this near. */
const sameStreetM = 500;
/** How far apart two parts of a street may be where they meet, and a number from the last that is known. */
const gap = { metres: 400, numbers: 20 };

/**
 * Where a number is on a street, or on its continuation in another postcode. Undefined if the street
 * has no known numbers, or none near this one.
 */
export async function locateHouse(
  db: Database,
  street: KnownPlace,
  houseNumber: string,
): Promise<HousePoint | undefined> {
  const keys = keysMeantBy(houseNumber);
  if (!keys[0]) return undefined;
  const [own] = await readHouses(db, [street.id]);
  const known = own && findExact(own, keys);
  if (known) return known;

  const namesakes = await streetsNamedLike(db, street, longestStreetM);
  const otherIds = namesakes.map(({ id }) => id).filter((id) => id !== street.id);
  const others = await readHouses(db, otherIds);
  // A street of the register with no numbers of its own has no claim to those of its namesake.
  const start = own ?? (street.postcode ? undefined : nearestPart(street, others));
  if (!start) return undefined;
  const houses = withContinuations(start, others);
  return findExact(houses, keys) ?? estimate(houses, numberIn(keys[0]));
}

/** One spelling for each number: "012 A" is `12a`, and "12/1" and Flanders' "12_1" are `12-1`. */
export function houseKey(written: string): string | undefined {
  if (/^[1-9]\d{0,4}$/.test(written)) return written;
  const [number = "", ...rest] = written.toLowerCase().match(/\d+|[a-z]+/g) ?? [];
  if (!/^0*\d{1,5}$/.test(number)) return undefined;
  const suffix = rest.map((part) => (/\d/.test(part) ? `-${Number(part)}` : part)).join("");
  return `${Number(number)}${suffix}`.slice(0, 16);
}

/** Closest first. What follows the number and its letter is a box or the end of a range, unless the register has it. */
function keysMeantBy(typed: string): string[] {
  const bare = typed
    .replace(/^\D+/, "")
    .replace(/(?<=[\d\s,/-]|\d[a-z])(bus|bo[iî]te|bte?|box|app?t?)(?![a-z]).*/i, "");
  const key = houseKey(bare);
  if (!key) return [];
  const withLetter = /^\d+[a-z]*/.exec(key)?.[0] ?? key;
  // "12 b3" is box 3 of number 12.
  return [key, /^\d+b-/.test(key) ? String(numberIn(key)) : withLetter, withLetter];
}

/** The house that a typed number means, without its box: "12 A bus 3" is `12a`. */
export const houseOf = (typed: string): string | undefined => keysMeantBy(typed)[1];

const numberIn = (key: string) => Number.parseInt(key, 10);

function findExact(houses: House[], keys: string[]): HousePoint | undefined {
  const house = keys.map((key) => houses.find((other) => other.key === key)).find(Boolean);
  return house && { latitude: house.latitude, longitude: house.longitude, exact: true };
}

function nearestPart(point: Coordinates, parts: House[][]): House[] | undefined {
  return parts
    .map((houses) => ({ houses, awayM: Math.min(...houses.map((house) => distanceM(point, house))) }))
    .filter(({ awayM }) => awayM < sameStreetM)
    .sort((a, b) => a.awayM - b.awayM)[0]?.houses;
}

function withContinuations(street: House[], namesakes: House[][]): House[] {
  const next = namesakes.find((part) => continues(street, part));
  if (!next) return street;
  const others = namesakes.filter((part) => part !== next);
  return withContinuations([...street, ...next], others);
}

/** The next town's Kerkstraat may touch this one, but then it numbers its houses afresh. */
function continues(street: House[], part: House[]): boolean {
  const byNumber = new Map(street.map((house) => [numberIn(house.key), house]));
  const repeated = part.filter(({ key }) => byNumber.has(numberIn(key)));
  if (repeated.length > Math.min(street.length, part.length) / 4) return false;
  const steps = Array.from({ length: 2 * gap.numbers + 1 }, (_, index) => index - gap.numbers);
  return part.some((house) =>
    steps.some((step) => {
      const neighbour = byNumber.get(numberIn(house.key) + step);
      return neighbour && distanceM(neighbour, house) < gap.metres;
    }),
  );
}

/** Odd and even numbers drift apart along a street, so the other side is only a last resort. */
function estimate(houses: House[], number: number): HousePoint | undefined {
  const sameSide = houses.filter(({ key }) => numberIn(key) % 2 === number % 2);
  const point = amongNeighbours(sameSide, number) ?? amongNeighbours(houses, number);
  return point && { latitude: rounded(point.latitude), longitude: rounded(point.longitude), exact: false };
}

function amongNeighbours(houses: House[], number: number): Coordinates | undefined {
  const apart = ({ key }: House) => Math.abs(numberIn(key) - number);
  const byNearness = houses.toSorted((a, b) => apart(a) - apart(b));
  const below = byNearness.find(({ key }) => numberIn(key) <= number);
  const above = byNearness.find(({ key }) => numberIn(key) > number);
  if (!below || !above) return byNearness.find((house) => apart(house) <= gap.numbers);
  const share = apart(below) / (apart(below) + apart(above));
  return {
    latitude: below.latitude + share * (above.latitude - below.latitude),
    longitude: below.longitude + share * (above.longitude - below.longitude),
  };
}

async function readHouses(db: Database, streetIds: string[]): Promise<House[][]> {
  const rows = await db
    .select()
    .from(streetHouses)
    .where(inArray(streetHouses.streetId, streetIds))
    .orderBy(streetHouses.streetId);
  return rows.map(({ houses }) => unpackHouses(houses));
}

/** About a metre, which is all that the register gives. */
const stepsPerDegree = 100_000;
const inSteps = (degrees: number) => Math.round(degrees * stepsPerDegree);
const rounded = (degrees: number) => inSteps(degrees) / stepsPerDegree;

/** Each house as its number and its steps north and east of the one before: `1,5096012,398004 3,9,-4`. */
export function packHouses(houses: House[]): string {
  return houses
    .toSorted((a, b) => numberIn(a.key) - numberIn(b.key) || (a.key < b.key ? -1 : 1))
    .map((house, index, sorted) => {
      const step = (axis: keyof Coordinates) =>
        inSteps(house[axis]) - inSteps(sorted[index - 1]?.[axis] ?? 0);
      return `${house.key},${step("latitude")},${step("longitude")}`;
    })
    .join(" ");
}

function unpackHouses(packed: string): House[] {
  let [north, east] = [0, 0];
  return packed.split(" ").map((house) => {
    const [key = "", up, across] = house.split(",");
    north += Number(up);
    east += Number(across);
    return { key, latitude: north / stepsPerDegree, longitude: east / stepsPerDegree };
  });
}
