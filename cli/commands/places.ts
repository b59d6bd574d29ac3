import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { Presets, SingleBar } from "cli-progress";
import type { Command } from "commander";
import type { AppContext } from "@/lib/app-context";
import { isAppError } from "@/lib/core/app-error";
import { importPlaces } from "@/lib/places/import/import-places";
import type { PlacesReport } from "@/lib/places/import/read-places";
import { placeKinds } from "@/lib/places/place";
import { updatePlaceIndex } from "@/lib/places/update-place-index";
import { explainAppError } from "@/lib/platform/explain-error";
import { OperatorError } from "@/lib/platform/operator-error";
import { type GlobalOptions, withContext } from "../with-context";

interface ImportOptions extends GlobalOptions {
  kind?: string;
}

export function addPlacesCommand(program: Command): void {
  const kinds = placeKinds.filter((kind) => kind !== "postcode").join(", ");
  program
    .command("places")
    .description("add open data to the places that drivers can search for")
    .command("import")
    .description("add or update stations, postcodes, streets and landmarks; safe to repeat")
    .argument(
      "<files...>",
      "files of iRail, GeoNames or BeST Address, or CSV or .xlsx with name, lat and lng",
    )
    .option("--kind <kind>", `for rows that name no kind: ${kinds}`)
    .action(runImport);
}

async function runImport(paths: string[], options: ImportOptions): Promise<void> {
  const files = await Promise.all(paths.map(async (path) => ({ path, size: await sizeOf(path) })));
  await withContext(options, async (context) => {
    for (const { path, size } of files) {
      const report = await importFile(context, path, size, options.kind);
      for (const line of skippedLines(report)) console.error(`${path}: ${line}`);
      if (report.rowsUsed === 0)
        throw new OperatorError(`${path}: no row could be used, so nothing was imported from it.`);
      const saved = report.places > 0 ? `, ${report.places} places saved` : "";
      console.log(`${path}: ${report.format}, ${report.rowsUsed} rows used${saved}.`);
    }
    // A job does this too, but only once a server runs.
    await updatePlaceIndex(context);
  });
}

async function sizeOf(path: string): Promise<number> {
  const entry = await stat(path).catch(() => undefined);
  if (!entry || entry.isDirectory()) throw new OperatorError(`There is no file at ${path}. Check the path.`);
  return entry.size;
}

async function importFile(
  context: AppContext,
  path: string,
  size: number,
  kind?: string,
): Promise<PlacesReport> {
  const bar = new SingleBar(
    { format: "{bar} {percentage}% | {path}", stream: process.stderr, noTTYOutput: true },
    Presets.shades_classic,
  );
  async function* file() {
    for await (const chunk of createReadStream(path)) {
      bar.increment(chunk.length);
      yield chunk;
    }
  }
  bar.start(size, 0, { path });
  try {
    return await importPlaces(context, { file: file(), kind });
  } catch (error) {
    if (isAppError(error)) throw new OperatorError(`${path}: ${explainAppError(error, "en").detail}`);
    throw error instanceof OperatorError ? new OperatorError(`${path}: ${error.message}`) : error;
  } finally {
    bar.stop();
  }
}

function skippedLines({ skipped }: PlacesReport): string[] {
  return skipped.map(({ skipped: reason, fault, count, firstRows }) => {
    const where = fault ? ` (row ${firstRows.join(", ")}${count > firstRows.length ? " …" : ""})` : "";
    return `skipped ${count} ${count === 1 ? "row" : "rows"}${where}: ${reason}.`;
  });
}
