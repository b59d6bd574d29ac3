import type { Coordinates } from "@/lib/core/geo";
import { OperatorError } from "@/lib/platform/operator-error";
import type { House } from "../house-numbers";
import type { KnownPlace } from "../place";
import type { Address, Skipped } from "./format";
import { createHouseFile, type HouseFile } from "./house-file";
import { createJsonList, createNumberTable } from "./off-heap";

/** A place with all that a file says of it. */
export interface CollectedPlace {
  place: KnownPlace;
  houses: House[];
}

export type PlaceCollector = ReturnType<typeof createPlaceCollector>;

/** Belgium has about 150,000 streets and 7 million addresses. */
const limits = { places: 1_000_000, addresses: 20_000_000 };

/** Points are summed in millionths of a degree: whole numbers, so that the order of the rows changes nothing. */
const inUnits = (degrees: number) => Math.round(degrees * 1e6);
const meanInDegrees = (sum: number, count: number) => Math.round(sum / count) / 1e6;

/** Lends a collector, whose temporary file lasts as long as the work. */
export async function withPlaceCollector<Result>(
  work: (collected: PlaceCollector) => Promise<Result>,
): Promise<Result> {
  const file = createHouseFile();
  return work(createPlaceCollector(file)).finally(file.close);
}

/**
 * Holds one file's places until all of it has been read. Rows with one id become one place at their mean
 * point, however far apart in the file they stand.
 */
function createPlaceCollector(file: HouseFile) {
  const described = createJsonList<KnownPlace>();
  const totals = createNumberTable(Float64Array, ["points", "latitudes", "longitudes"]);
  const houses = createHouseList(file);
  const [rowById, rowByStreetKey] = [new Map<string, number>(), new Map<string, number>()];
  const areasOfStreet = new Map<number, number[]>();
  const streetPostcodes = new Set<string>();

  function rowOf(place: KnownPlace): number {
    const known = rowById.get(place.id);
    if (known) return known;
    if (rowById.size === limits.places) throw tooMany("places");
    const row = described.add(place);
    rowById.set(place.id, row);
    return row;
  }

  function addPoint(row: number, { latitude, longitude }: Coordinates): void {
    totals.increase(row, "points", 1);
    totals.increase(row, "latitudes", inUnits(latitude));
    totals.increase(row, "longitudes", inUnits(longitude));
  }

  function addStreet({ streetKey, readPlaces }: Address): number | Skipped {
    const read = readPlaces();
    if ("skipped" in read) return read;
    const row = rowOf(read.street);
    rowByStreetKey.set(streetKey, row);
    if (read.areas.length > 0) areasOfStreet.set(row, read.areas.map(rowOf));
    if (read.street.postcode) streetPostcodes.add(read.street.postcode);
    return row;
  }

  return {
    count: () => rowById.size,
    has: (id: string) => rowById.has(id),
    streetPostcodes: () => [...streetPostcodes],

    addPlaces(places: KnownPlace[]): undefined {
      for (const place of places) addPoint(rowOf(place), place);
    },

    addAddress(address: Address): Skipped | undefined {
      const row = rowByStreetKey.get(address.streetKey) ?? addStreet(address);
      if (typeof row !== "number") return row;
      addPoint(row, address);
      for (const area of areasOfStreet.get(row) ?? []) addPoint(area, address);
      if (address.houseNumber) houses.add(row, address.houseNumber, address);
      return undefined;
    },

    *places(): Generator<CollectedPlace> {
      for (const row of rowById.values()) {
        const mean = (sum: "latitudes" | "longitudes") =>
          meanInDegrees(totals.get(row, sum), totals.get(row, "points"));
        yield {
          place: { ...described.get(row), latitude: mean("latitudes"), longitude: mean("longitudes") },
          houses: houses.of(row),
        };
      }
    },
  };
}

function createHouseList(file: HouseFile) {
  const keys: string[] = [];
  const keyIndex = new Map<string, number>();
  let count = 0;

  return {
    add(street: number, key: string, { latitude, longitude }: Coordinates): void {
      if (++count > limits.addresses) throw tooMany("addresses");
      if (!keyIndex.has(key)) keyIndex.set(key, keys.push(key) - 1);
      file.add([street, keyIndex.get(key) ?? 0, inUnits(latitude), inUnits(longitude)]);
    },

    /** The boxes of one number are one house, in their middle. */
    of(street: number): House[] {
      const sums = new Map<string, { boxes: number; latitudes: number; longitudes: number }>();
      for (const [, index, latitude, longitude] of file.housesOf(street)) {
        const key = keys[index] ?? "";
        const sum = sums.get(key) ?? { boxes: 0, latitudes: 0, longitudes: 0 };
        sum.boxes++;
        sum.latitudes += latitude;
        sum.longitudes += longitude;
        sums.set(key, sum);
      }
      return Array.from(sums, ([key, { boxes, latitudes, longitudes }]) => ({
        key,
        latitude: meanInDegrees(latitudes, boxes),
        longitude: meanInDegrees(longitudes, boxes),
      }));
    },
  };
}

const tooMany = (what: keyof typeof limits) =>
  new OperatorError(`This file has over ${limits[what].toLocaleString("en")} ${what}. Split it.`);
