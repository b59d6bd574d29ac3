import { describe, expect, test } from "vitest";
import { distanceM } from "@/lib/core/geo";
import { builtInPlaces } from "@/lib/places/built-in/built-in-places";
import { mainPlaces } from "@/lib/places/built-in/main-places";
import { namedTowns } from "@/lib/places/built-in/towns";
import { allNames } from "@/lib/places/place";
import { plainWords } from "@/lib/places/text/words";
import { hasOpenData, openDataFile, readRows } from "./open-data";

const ofKind = (...kinds) => builtInPlaces().filter(({ kind }) => kinds.includes(kind));
const plain = (name) => plainWords(name).join("");
const point = (row) => ({
  latitude: Number(row.latitude ?? row.lat),
  longitude: Number(row.longitude ?? row.lng),
});

/** The places that lie further than `metres` from every row that describes them. */
function misplaced(places, rowsOf, metres) {
  return places.flatMap((place) => {
    const off = Math.min(...rowsOf(place).map((row) => distanceM(place, point(row))));
    return off > metres ? [`${place.postcode ?? ""} ${place.names.local}: ${Math.round(off)} m`] : [];
  });
}

function byName(rows, columns) {
  const named = rows.map((row) => ({
    row,
    names: columns.flatMap((column) => row[column]?.split("/") ?? []).map(plain),
  }));
  return (place) => {
    const own = allNames(place).map(plain);
    return named.filter(({ names }) => names.some((name) => own.includes(name))).map(({ row }) => row);
  };
}

test("every town that the table names is in the data package", () => {
  const postcodes = ofKind("town").map(({ postcode }) => postcode);
  expect(namedTowns.filter(({ postcode }) => !postcodes.includes(postcode))).toEqual([]);
});

test("ids and slugs are unique", () => {
  expect(new Set(builtInPlaces().map(({ id }) => id)).size).toBe(builtInPlaces().length);
  const slugs = mainPlaces().map(({ slug }) => slug);
  expect(new Set(slugs).size).toBe(slugs.length);
  expect(slugs).toEqual(expect.arrayContaining(["brussel", "liege", "station-gent-sint-pieters"]));
});

describe.skipIf(!hasOpenData)("the coordinates agree with open data", () => {
  test("stations, with iRail", () => {
    const rows = readRows(openDataFile("irail/stations.csv"));
    expect(misplaced(ofKind("station"), byName(rows, ["name", "alternative-fr"]), 250)).toEqual([]);
  });

  test("postcodes, with GeoNames", () => {
    const rows = readRows(openDataFile("geonames/postcodes-be.csv"));
    const withCode = ({ postcode }) => rows.filter(({ zipcode }) => zipcode === postcode);
    const [districts, towns] = [true, false].map((isDistrict) =>
      ofKind("postcode").filter(({ postcode }) => /^(20[1-9]|4020)/.test(postcode) === isDistrict),
    );
    // GeoNames itself is kilometres off for Woluwe-Saint-Pierre, Amel and Leuze-en-Hainaut.
    const reliable = towns.filter(({ postcode }) => !["1150", "4770", "7900"].includes(postcode));
    expect(misplaced(reliable, withCode, 2500)).toEqual([]);
    // GeoNames puts every district of a city at its centre.
    expect(misplaced(districts, withCode, 16_000)).toEqual([]);
  });

  test("landmarks, with OpenStreetMap and Wikivoyage where those have them", () => {
    const files = [
      "osm/brussels-pois-2026.csv",
      "osm/brussels-streets-2013.csv",
      "wikivoyage/landmarks-be-2016.csv",
    ];
    const rowsOf = byName(
      files.flatMap((file) => readRows(openDataFile(file))),
      ["name", "nl", "fr", "en"],
    );
    // A row in another town is a namesake.
    const localRows = (place) => rowsOf(place).filter((row) => distanceM(place, point(row)) < 5000);
    const listed = ofKind("hospital", "venue", "landmark", "metro", "street").filter(
      (place) => localRows(place).length > 0,
    );
    expect(listed.length).toBeGreaterThan(40);
    expect(misplaced(listed, localRows, 500)).toEqual([]);
  });
});
