import "maplibre-gl/dist/maplibre-gl.css";
import * as maplibre from "maplibre-gl";
import type { Language } from "@/lib/core/language";
import { localStyle } from "./local-style";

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
