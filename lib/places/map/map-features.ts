import type { Feature, FeatureCollection } from "geojson";
import type { Language } from "@/lib/core/language";
import { builtInPlaces } from "../built-in/built-in-places";
import { nameIn } from "../place";
import { readOutlines } from "./outlines";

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
