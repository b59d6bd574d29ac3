import { expect } from "vitest";
import { importPlaces } from "@/lib/places/import/import-places";
import { resolvePlace } from "@/lib/places/resolve-place";
import { misses, queryFiles, readRows } from "./open-data";

export const resolve = (context, destination, language = "en") =>
  resolvePlace(context, { destination, language });

export const nameOf = async (context, destination, language = "en") =>
  (await resolve(context, destination, language)).place.name;

/** `least` is what `npm run bench:places` prints, so that one more miss fails. */
export async function expectRight(context, name, least) {
  const missed = await misses(context, queryFiles[name]);
  expect(readRows(queryFiles[name]).length - missed.length, missed.join("\n")).toBeGreaterThanOrEqual(least);
}

export const importText = (context, text, kind = undefined) =>
  importPlaces(context, { file: [Buffer.from(text)], kind });

const bestHeader =
  "EPSG:31370_x,EPSG:31370_y,EPSG:4326_lat,EPSG:4326_lon,address_id,box_number,house_number,municipality_id,municipality_name_de,municipality_name_fr,municipality_name_nl,postcode,postname_fr,postname_nl,street_id,streetname_de,streetname_fr,streetname_nl,region_code,status";

/** A file in the BeST Address format, with one row for each address. */
export function bestFile(addresses) {
  const rows = addresses.map(
    ({ id, nl = "", fr = "", town, postcode, at, status = "current" }, index) =>
      `0,0,${at},${index},,${index + 1},1,,,${town},${postcode},,,${id},,${fr},${nl},BE-VLG,${status}`,
  );
  return [bestHeader, ...rows].join("\n");
}
