import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Feature, FeatureCollection, MultiPolygon, Polygon, Position } from "geojson";
import type { Language } from "@/lib/core/language";
import { packageFile } from "@/lib/platform/package-files";
import { builtInPlaces } from "./built-in/built-in-places";
import { nameIn } from "./place";

/** The Channel and the North Sea, as a sheet on which the countries lie. */
const sea: Feature = {
  type: "Feature",
  properties: { kind: "sea" },
  geometry: {
    type: "Polygon",
    coordinates: [
      [
        [-4, 48.3],
        [13, 48.3],
        [13, 56],
        [-4, 56],
        [-4, 48.3],
      ],
    ],
  },
};

/** All that the map shows without street tiles: the land, and the built-in places by name. */
export function mapFeatures(language: Language): FeatureCollection {
  const places = builtInPlaces()
    .filter(({ kind }) => kind !== "postcode")
    .map(
      ({ kind, names, importance, latitude, longitude }): Feature => ({
        type: "Feature",
        properties: { kind, name: nameIn(names, language), importance: Number(importance.toFixed(2)) },
        geometry: { type: "Point", coordinates: [longitude, latitude] },
      }),
    );
  return { type: "FeatureCollection", features: [sea, ...readOutlines(), ...places] };
}

const outlinesFile = () => packageFile("dist", "outlines.json");

const countries = ["Belgium", "Netherlands", "Luxembourg", "Germany", "France", "United Kingdom"];

/** Far enough around Belgium to fill the widest view. */
const reach = { west: -4, east: 13, south: 45, north: 56 };

/** Belgium and its neighbours. The build ships them; a checkout that has not been built makes them. */
function readOutlines(): Feature[] {
  if (!existsSync(outlinesFile())) writeOutlines();
  return JSON.parse(readFileSync(outlinesFile(), "utf8"));
}

/** Takes them out of a development package that holds the whole world. */
export function writeOutlines(): void {
  const load = createRequire(packageFile("package.json"));
  const atlas = load("world-atlas/countries-10m.json");
  const world: FeatureCollection<Polygon | MultiPolygon> = load("topojson-client").feature(
    atlas,
    "countries",
  );
  const outlines = world.features
    .filter(({ properties }) => countries.includes(properties?.name))
    .map(({ geometry, properties }): Feature => {
      const polygons = geometry.type === "Polygon" ? [geometry.coordinates] : geometry.coordinates;
      const coordinates = polygons
        .filter(([shore]) => shore?.some(isInReach))
        .map((rings) => rings.map((ring) => ring.map((point) => point.map(round))));
      return {
        type: "Feature",
        properties: { kind: properties?.name === "Belgium" ? "belgium" : "abroad" },
        geometry: { type: "MultiPolygon", coordinates },
      };
    });
  mkdirSync(packageFile("dist"), { recursive: true });
  writeFileSync(outlinesFile(), JSON.stringify(outlines));
}

const isInReach = ([longitude = 0, latitude = 0]: Position) =>
  longitude > reach.west && longitude < reach.east && latitude > reach.south && latitude < reach.north;

const round = (degrees: number) => Math.round(degrees * 1000) / 1000;
