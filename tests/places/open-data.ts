import { createReadStream, existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { isAppError } from "@/lib/core/app-error";
import { distanceM } from "@/lib/core/geo";
import { importPlaces } from "@/lib/places/import/import-places";
import { resolvePlace } from "@/lib/places/resolve-place";

const folder = process.env.OPEN_DATA_DIR ?? "";

export const hasOpenData = folder !== "" && existsSync(folder);

export const openDataFile = (name) => path.join(folder, name);

/**
 * Model-labelled queries. The rules were tuned on the `tuned` ones. The `unseen` ones and the `outings` were
 * written afterwards and say what to expect of new queries, which holds only while no rule or table is changed to fit them.
 */
export const queryFiles = {
  unseen: path.join(import.meta.dirname, "unseen-queries.tsv"),
  outings: path.join(import.meta.dirname, "outing-queries.tsv"),
  tuned: path.join(import.meta.dirname, "tuned-queries.tsv"),
};

export const readRows = (file) =>
  parse(readFileSync(file), {
    columns: true,
    delimiter: file.endsWith(".tsv") ? "\t" : ",",
    relax_quotes: true,
  });

export async function importOpenData(context) {
  const names = [
    "irail/embarkment_statistics.csv",
    "irail/stations.csv",
    "geonames/postcodes-be.csv",
    "osm/brussels-pois-2026.csv",
    "osm/brussels-streets-2013.csv",
    "wikivoyage/landmarks-be-2016.csv",
  ];
  for (const name of names) await importPlaces(context, { file: createReadStream(openDataFile(name)) });
}

/** The queries of a file that resolve wrongly. One without a point must get a question. */
export async function misses(context, file) {
  const missed = [];
  for (const { query, latitude, longitude, tolerance_km } of readRows(file)) {
    const place = await resolvePlace(context, { destination: query, language: "en" }).then(
      (resolution) => resolution.place,
      (error) => (isAppError(error, "place_not_found") ? undefined : Promise.reject(error)),
    );
    const off = place && distanceM(place, { latitude: Number(latitude), longitude: Number(longitude) });
    if (latitude ? !(off <= tolerance_km * 1000) : place)
      missed.push(`${query}: ${place?.name ?? "a question"}`);
  }
  return missed;
}
