import { stat } from "node:fs/promises";
import { join } from "node:path";
import { Presets, SingleBar } from "cli-progress";
import { Argument, type Command, InvalidArgumentError } from "commander";
import { isAppError } from "@/lib/core/app-error";
import { importPlaces } from "@/lib/places/import/import-places";
import { type OnProgress, openFile } from "@/lib/places/import/open-file";
import { publishedFiles } from "@/lib/places/import/publishers";
import type { PlacesReport } from "@/lib/places/import/read-places";
import { addressOf, type Step, updatePlaces } from "@/lib/places/import/update-places";
import { placeKinds } from "@/lib/places/place";
import { updatePlaceIndex } from "@/lib/places/update-place-index";
import { explainAppError } from "@/lib/platform/explain-error";
import { OperatorError } from "@/lib/platform/operator-error";
import { runAlone } from "@/lib/platform/run-alone";
import { type GlobalOptions, withContext } from "../with-context";

export function addPlacesCommand(program: Command): void {
  const kinds = placeKinds.filter((kind) => kind !== "postcode").join(", ");
  const places = program
    .command("places")
    .description("add open data to the places that drivers can search for");
  places
    .command("update")
    .description("fetch and import the current stations, postcodes and addresses; resumes after a break")
    .addArgument(new Argument("[sources...]", "only these").choices(publishedFiles.map(({ name }) => name)))
    .option("--mirror <url>", "a folder that has the publishers' files under their own names", parseMirror)
    .option("--force", "also import a file that is unchanged, or far shorter than the last")
    .action(runUpdate);
  places
    .command("import")
    .description("add or update stations, postcodes, streets and landmarks; safe to repeat")
    .argument(
      "<files...>",
      "files of iRail, GeoNames or BeST Address, also zipped, or CSV or .xlsx with name, lat and lng",
    )
    .option("--kind <kind>", `for rows that name no kind: ${kinds}`)
    .action(runImport);
}

function parseMirror(address: string): string {
  if (/^https?:\/\/[^@?#]+$/i.test(address) && URL.canParse(address)) return address;
  throw new InvalidArgumentError(
    "Give a folder such as https://example.org/places, with no password or query.",
  );
}

type UpdateOptions = GlobalOptions & { mirror?: string; force?: boolean };

/** Two runs would write to the same downloads, and delete each other's. */
function runUpdate(names: string[], options: UpdateOptions): Promise<void> {
  const folder = join(options.dataDir, "downloads", "lock");
  const busy = "Another oprit places update is running in this data directory. Wait until it ends.";
  return runAlone({ folder, busy }, () => updateEach(names, options));
}

/** One publisher's trouble does not hold up the others' files. */
async function updateEach(names: string[], options: UpdateOptions): Promise<void> {
  const { mirror, force } = options;
  const chosen = publishedFiles.filter(({ name }) => names.length === 0 || names.includes(name));
  const failed: string[] = [];
  await withContext(options, async (context) => {
    for (const published of chosen) {
      const { name } = published;
      try {
        const report = await withProgress(name, (progressOf) =>
          updatePlaces(context, { published, mirror, force, progressOf }),
        );
        if (report) printSkipped(name, report);
        console.log(`${name}: ${report ? summary(report, report.removed) : "unchanged"}.`);
      } catch (error) {
        console.error(`${name} (${addressOf(published, mirror)}): ${faultOf(error)}`);
        failed.push(name);
      }
    }
    await updatePlaceIndex(context);
  });
  if (failed.length > 0) throw new OperatorError(`Not updated, and left as they were: ${failed.join(", ")}.`);
}

async function runImport(paths: string[], options: GlobalOptions & { kind?: string }): Promise<void> {
  for (const path of paths) {
    const entry = await stat(path).catch(() => undefined);
    if (!entry || entry.isDirectory())
      throw new OperatorError(`There is no file at ${path}. Check the path.`);
  }
  await withContext(options, async (context) => {
    for (const path of paths) {
      const report = await withProgress(path, (progressOf) => {
        const file = openFile(path, progressOf("reading"));
        return importPlaces(context, { file, kind: options.kind, onSaved: progressOf("saving") });
      }).catch((error) => Promise.reject(new OperatorError(`${path}: ${faultOf(error)}`)));
      printSkipped(path, report);
      if (report.rowsUsed === 0)
        throw new OperatorError(`${path}: no row could be used, so nothing was imported from it.`);
      console.log(`${path}: ${summary(report)}.`);
    }
    // A job does this too, but only once a server runs.
    await updatePlaceIndex(context);
  });
}

/** Shows one bar, which each step fills anew. */
async function withProgress<Result>(
  label: string,
  work: (progressOf: (step: Step) => OnProgress) => Promise<Result>,
): Promise<Result> {
  const bar = new SingleBar(
    {
      format: "{bar} {percentage}% | {step} {label}",
      stream: process.stderr,
      noTTYOutput: true,
      notTTYSchedule: 10_000,
    },
    Presets.shades_classic,
  );
  try {
    return await work((step) => (done, total) => {
      if (!bar.isActive) bar.start(total, done, { step, label });
      bar.setTotal(total);
      bar.update(done, { step });
    });
  } finally {
    bar.stop();
  }
}

/** What is wrong with a file or its publisher. Any other failure, such as the database's, ends the command. */
function faultOf(error: unknown): string {
  if (isAppError(error)) return explainAppError(error, "en").detail;
  if (error instanceof OperatorError) return error.message;
  throw error;
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function summary({ format, rowsUsed, places }: PlacesReport, removed = 0): string {
  return [
    format,
    `${counted(rowsUsed, "row")} used`,
    ...(places > 0 ? [`${counted(places, "place")} saved`] : []),
    ...(removed > 0 ? [`${removed} removed`] : []),
  ].join(", ");
}

function printSkipped(label: string, { skipped }: PlacesReport): void {
  for (const { skipped: reason, fault, count, firstRows } of skipped) {
    const where = fault ? ` (row ${firstRows.join(", ")}${count > firstRows.length ? " …" : ""})` : "";
    console.error(`${label}: skipped ${counted(count, "row")}${where}: ${reason}.`);
  }
}
