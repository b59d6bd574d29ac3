import { expect } from "vitest";
import { importPlaces } from "@/lib/places/import/import-places";
import { resolvePlace } from "@/lib/places/resolve-place";
import { bestHeader } from "./generated-best";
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

/** A file in the BeST Address format, with one row for each address. */
export function bestFile(addresses) {
  const rows = addresses.map(
    (
      { id, nl = "", fr = "", town, postcode, at, status = "current", number = undefined, village = "" },
      index,
    ) =>
      `0,0,${at},${index},,${number ?? index + 1},1,,,${town},${postcode},,${village},${id},,${fr},${nl},BE-VLG,${status}`,
  );
  return [bestHeader, ...rows].join("\n");
}
