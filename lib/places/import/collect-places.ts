import type { Coordinates } from "@/lib/core/geo";
import { OperatorError } from "@/lib/platform/operator-error";
import type { House } from "../house-numbers";
import type { KnownPlace } from "../place";
import type { Address, Skipped } from "./format";

/** A place with all that a file says of it. */
export interface CollectedPlace {
  place: KnownPlace;
  houses: House[];
}

export type PlaceCollector = ReturnType<typeof createPlaceCollector>;

/** Sums are in millionths of a degree: whole numbers, so that the order of the rows changes nothing. */
interface Sum {
  rows: number;
  latitudes: number;
  longitudes: number;
}

interface Entry extends Sum {
  place: KnownPlace;
  /** Its last row in the house list, or 0. */
  lastHouse: number;
  areas?: Entry[];
}

/** Belgium has about 150,000 streets and 7 million addresses. */
const limits = { places: 1_000_000, addresses: 20_000_000 };
const perDegree = 1e6;

/**
 * Holds one file's places until all of it has been read. Rows with one id become one place at their mean
 * point, however far apart in the file they stand.
 */
export function createPlaceCollector() {
  const entries = new Map<string, Entry>();
  const streets = new Map<string, Entry>();
  const houses = createHouseList();

  function entryOf(place: KnownPlace): Entry {
    const entry = entries.get(place.id) ?? { place, rows: 0, latitudes: 0, longitudes: 0, lastHouse: 0 };
    if (entries.set(place.id, entry).size > limits.places) throw tooMany("places");
    return entry;
  }

  return {
    count: () => entries.size,
    has: (id: string) => entries.has(id),
    streetPostcodes: () => [...new Set(Array.from(streets.values(), ({ place }) => place.postcode ?? ""))],

    addPlaces(places: KnownPlace[]): undefined {
      for (const place of places) addPoint(entryOf(place), place);
    },

    addAddress(address: Address): Skipped | undefined {
      let street = streets.get(address.streetKey);
      if (!street) {
        const places = address.readPlaces();
        if ("skipped" in places) return places;
        const [first, ...areas] = places.map(entryOf);
        street = first as Entry;
        if (areas.length > 0) street.areas = areas;
        streets.set(address.streetKey, street);
      }
      addPoint(street, address);
      for (const area of street.areas ?? []) addPoint(area, address);
      if (address.houseNumber) street.lastHouse = houses.add(street.lastHouse, address.houseNumber, address);
      return undefined;
    },

    *places(): Generator<CollectedPlace> {
      for (const entry of entries.values())
        yield {
          place: { ...entry.place, ...meanOf(entry) },
          houses: houses.endingAt(entry.lastHouse),
        };
    },
  };
}

const fields = 4;
const rowsPerBlock = 2 ** 16;

/** Millions of addresses in 16 bytes each: its street's previous row, its number, and its point. */
function createHouseList() {
  const blocks: Int32Array[] = [];
  const numbers: string[] = [];
  const numberIndex = new Map<string, number>();
  let count = 0;

  function blockOf(row: number): Int32Array {
    const index = Math.floor(row / rowsPerBlock);
    blocks[index] ??= new Int32Array(rowsPerBlock * fields);
    return blocks[index];
  }
  const offsetOf = (row: number) => (row % rowsPerBlock) * fields;

  return {
    /** Gives the new row. */
    add(previous: number, number: string, { latitude, longitude }: Coordinates): number {
      if (++count > limits.addresses) throw tooMany("addresses");
      if (!numberIndex.has(number)) numberIndex.set(number, numbers.push(number) - 1);
      const row = [previous, numberIndex.get(number) ?? 0, inUnits(latitude), inUnits(longitude)];
      blockOf(count).set(row, offsetOf(count));
      return count;
    },

    /** The boxes of one number are one house, in their middle. */
    endingAt(last: number): House[] {
      const sums = new Map<string, Sum>();
      for (let row = last; row > 0; ) {
        const at = offsetOf(row);
        const [previous = 0, index = 0, latitude = 0, longitude = 0] = blockOf(row).subarray(at, at + fields);
        const number = numbers[index] ?? "";
        const sum = sums.get(number) ?? { rows: 0, latitudes: 0, longitudes: 0 };
        addPoint(sum, { latitude: latitude / perDegree, longitude: longitude / perDegree });
        sums.set(number, sum);
        row = previous;
      }
      return Array.from(sums, ([key, sum]) => ({ key, ...meanOf(sum) }));
    },
  };
}

const inUnits = (degrees: number) => Math.round(degrees * perDegree);

function addPoint(sum: Sum, { latitude, longitude }: Coordinates): void {
  sum.rows++;
  sum.latitudes += inUnits(latitude);
  sum.longitudes += inUnits(longitude);
}

const meanOf = ({ rows, latitudes, longitudes }: Sum): Coordinates => ({
  latitude: Math.round(latitudes / rows) / perDegree,
  longitude: Math.round(longitudes / rows) / perDegree,
});

const tooMany = (what: keyof typeof limits) =>
  new OperatorError(`This file has over ${limits[what].toLocaleString("en")} ${what}. Split it.`);
