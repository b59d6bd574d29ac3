import "maplibre-gl/dist/maplibre-gl.css";
import type { ExpressionSpecification, LayerSpecification, StyleSpecification } from "maplibre-gl";
import * as maplibre from "maplibre-gl";
import type { Language } from "@/lib/core/language";

// Turbopack cannot follow MapLibre's own way of finding its worker.
maplibre.setWorkerUrl(new URL("maplibre-gl/dist/maplibre-gl-worker.mjs", import.meta.url).href);

/** The only module that loads MapLibre. Throws in a browser without WebGL. */
export function createMap(options: maplibre.MapOptions, language: Language, styleUrl?: string) {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const style = () => styleUrl ?? localStyle(language, dark.matches ? "dark" : "light");
  const map = new maplibre.Map({
    style: style(),
    minZoom: 5.5,
    maxBounds: [-2, 47, 11, 54],
    dragRotate: false,
    touchPitch: false,
    attributionControl: { compact: Boolean(styleUrl) },
    ...options,
  });
  map.touchZoomRotate.disableRotation();
  map.keyboard.disableRotation();
  map.addControl(new maplibre.NavigationControl({ showCompass: false }));
  map.addControl(new maplibre.ScaleControl({}));
  const restyle = () => map.setStyle(style());
  if (!styleUrl) dark.addEventListener("change", restyle);
  map.on("remove", () => dark.removeEventListener("change", restyle));
  return { map, Marker: maplibre.Marker };
}

export type LoadedMap = ReturnType<typeof createMap>;

const palettes = {
  light: {
    sea: "#cfe3ee",
    abroad: "#e7e9e5",
    land: "#f3f6ef",
    border: "#a9b5ae",
    ink: "#2c3a33",
    soft: "#56635d",
    rail: "#1f5fa8",
  },
  dark: {
    sea: "#0d1b24",
    abroad: "#151b19",
    land: "#1e2824",
    border: "#4a5852",
    ink: "#dbe5e0",
    soft: "#a3b1aa",
    rail: "#8fbcf0",
  },
};

const isKind = (...kinds: string[]): ExpressionSpecification => ["in", ["get", "kind"], ["literal", kinds]];

/** Shown from `zoom` on, and up to `lead` zoom levels sooner the more important it is. */
const from = (zoom: number, lead: number): ExpressionSpecification => [
  ">=",
  ["+", ["zoom"], ["*", lead, ["get", "importance"]]],
  zoom,
];

/** The map without street tiles. It names no glyph server, so the browser draws the labels itself. */
function localStyle(language: Language, theme: keyof typeof palettes): StyleSpecification {
  const colours = palettes[theme];
  const source = "belgium";
  const labels = (
    id: string,
    filter: ExpressionSpecification,
    colour: string,
    isTown = false,
  ): LayerSpecification => ({
    id: `${id}-names`,
    type: "symbol",
    source,
    filter,
    layout: {
      "text-field": ["get", "name"],
      "text-font": ["Figtree Variable", "sans-serif"],
      "text-size": isTown ? ["+", 12, ["*", 5, ["get", "importance"]]] : 12,
      "text-anchor": isTown ? "center" : "top",
      "text-offset": [0, isTown ? 0 : 0.5],
      "text-padding": 6,
      "symbol-sort-key": ["-", 1, ["get", "importance"]],
    },
    paint: { "text-color": colour, "text-halo-color": colours.land, "text-halo-width": 1.5 },
  });
  const dotted = (id: string, filter: ExpressionSpecification, colour: string): LayerSpecification[] => [
    { id, type: "circle", source, filter, paint: { "circle-radius": 3.5, "circle-color": colour } },
    labels(id, filter, colour),
  ];

  return {
    version: 8,
    sources: {
      [source]: {
        type: "geojson",
        data: `${location.origin}/api/map/${language}`,
        attribution: `<a href="/${language}/credits">GeoNames, Natural Earth</a>`,
      },
    },
    layers: [
      // This shows until the data has loaded, and nearly every view is of land.
      { id: "ground", type: "background", paint: { "background-color": colours.land } },
      { id: "sea", type: "fill", source, filter: isKind("sea"), paint: { "fill-color": colours.sea } },
      {
        id: "abroad",
        type: "fill",
        source,
        filter: isKind("abroad"),
        paint: { "fill-color": colours.abroad },
      },
      { id: "land", type: "fill", source, filter: isKind("belgium"), paint: { "fill-color": colours.land } },
      {
        id: "borders",
        type: "line",
        source,
        filter: isKind("belgium", "abroad"),
        paint: { "line-color": colours.border },
      },
      ...dotted(
        "sights",
        ["all", isKind("airport", "hospital", "venue", "landmark", "metro", "street"), from(13, 2)],
        colours.soft,
      ),
      ...dotted("stations", ["all", isKind("station"), from(12, 3)], colours.rail),
      labels("towns", ["all", isKind("town"), from(11, 8)], colours.ink, true),
    ],
  };
}
