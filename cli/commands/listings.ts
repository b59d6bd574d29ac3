import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { Presets, SingleBar } from "cli-progress";
import { type Command, Option } from "commander";
import { exportListings } from "@/lib/owners/spreadsheet/export-listings";
import { importListings } from "@/lib/owners/spreadsheet/import-listings";
import type { ChangedValue, ImportReport } from "@/lib/owners/spreadsheet/import-report";
import type { PlacedPin } from "@/lib/owners/spreadsheet/place-rows";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import { OperatorError } from "@/lib/platform/operator-error";
import { actor, type GlobalOptions, withContext } from "../with-context";

interface OwnerOptions extends GlobalOptions {
  owner: string;
}

interface ImportOptions extends OwnerOptions {
  publish?: boolean;
  dryRun?: boolean;
}

export function addListingsCommand(program: Command): void {
  const listings = program
    .command("listings")
    .description("import and export an owner's spots as CSV or .xlsx");
  listings
    .command("import")
    .description("add or update spots by their reference: all rows or none")
    .argument(
      "<file>",
      "an .xlsx workbook, or a CSV file in UTF-8 or UTF-16; a row without coordinates is placed by its address",
    )
    .requiredOption("--owner <email>", "whose spots these are; created if new")
    .option("--publish", "publish them; otherwise a new spot is a draft and an existing one keeps its status")
    .option("--dry-run", "show what would change, and save nothing")
    .action(runImport);
  listings
    .command("export")
    .description("write an owner's spots, with their access codes, to standard output")
    .requiredOption("--owner <email>", "whose spots to write")
    .addOption(
      new Option("--format <format>", "xlsx is for a spreadsheet").choices(["csv", "xlsx"]).default("csv"),
    )
    .action(runExport);
}

function runExport(options: OwnerOptions & { format: "csv" | "xlsx" }): Promise<void> {
  const format = options.format === "xlsx" ? "xlsx" : "plain";
  if (format === "xlsx" && process.stdout.isTTY)
    throw new OperatorError("A workbook is no text. Send it to a file: add > spots.xlsx");
  return withContext(options, async (context) => {
    const pieces = await exportListings(context, { actor, owner: options.owner, format });
    await pipeline(pieces, process.stdout, { end: false });
  });
}

async function runImport(path: string, options: ImportOptions): Promise<void> {
  const entry = await stat(path).catch(() => undefined);
  if (!entry || entry.isDirectory()) throw new OperatorError(`There is no file at ${path}. Check the path.`);
  const bar = new SingleBar(
    { format: "{bar} {percentage}% | {value}/{total} {unit}", stream: process.stderr, noTTYOutput: true },
    Presets.shades_classic,
  );
  const progressIn = (unit: string) => (done: number, total: number) => {
    if (done > 1) return bar.update(done);
    bar.stop();
    bar.start(total, done, { unit });
  };
  const report = await withContext(options, (context) =>
    importListings(context, {
      actor,
      owner: options.owner,
      publish: options.publish,
      dryRun: options.dryRun,
      file: { [Symbol.asyncIterator]: () => createReadStream(path)[Symbol.asyncIterator]() },
      size: entry.size,
      onLocated: progressIn("addresses"),
      onProgress: progressIn("rows"),
    }).finally(() => bar.stop()),
  );
  for (const line of leftOut(report)) console.error(printable([line]));
  if (report.counts.problems > 0) {
    const details = report.problems.map(({ detail }) => detail);
    throw new OperatorError(printable([...listed(details, report.counts.problems), "Nothing was imported."]));
  }
  for (const { detail, count, rows } of Object.values(report.warnings))
    console.error(`Warning for row ${listed(rows.map(String), count).join(", ")}: ${detail}`);
  for (const detail of listed(report.prices.details, report.prices.count))
    console.error(`Warning: ${detail}`);
  const onStreet = report.pins.filter(({ precision }) => precision === "street").length;
  if (onStreet > 0)
    console.error(
      `Warning: pins that are only on their street: ${onStreet}. Drivers are led to the address instead, and distances are off.`,
    );
  const changes = report.saved ? [] : preview(report);
  console.log(printable([...changes, ...report.pins.map(pinLine), ...summary(report)]));
}

function leftOut({ ignoredColumns, ignoredSheets, skipped }: ImportReport): string[] {
  return Object.entries({
    "Ignored these unknown columns": ignoredColumns,
    "Ignored these other sheets": ignoredSheets,
    "Skipped these rows of totals or notes": listed(skipped.rows.map(String), skipped.count),
  }).flatMap(([what, names]) => (names.length > 0 ? `${what}: ${names.join(", ")}` : []));
}

function preview({ counts, created, changed }: ImportReport): string[] {
  return [
    ...listed(
      created.map(({ reference, name }) => `new      ${reference}  ${name}`),
      counts.created,
    ),
    ...changed.flatMap(({ reference, values }) => [
      `changed  ${reference}  ${values.map(({ field }) => field).join(", ")}`,
      ...values.map(valueLine),
    ]),
    ...listed([], counts.changed - changed.length),
  ];
}

/** The output may end up in a log, so it holds nothing that opens a gate. */
function valueLine({ field, before, after }: ChangedValue): string {
  const isKey = field === "access_code" || field === "directions";
  const show = (value: string) => (value && isKey ? "(private)" : value || "(empty)");
  return `         ${field}: ${show(before)} → ${show(after)}`;
}

function pinLine(pin: PlacedPin): string {
  return `pin      ${pin.reference}  ${pin.precision.padEnd(6)}  ${writeCoordinates(pin)}  ${pin.address}`;
}

function summary({ saved, counts, hidden }: ImportReport): string[] {
  const totals = `${counts.created} new, ${counts.changed} changed, ${counts.unchanged} unchanged`;
  const unpublished = hidden.draft + hidden.paused;
  return [
    saved ? `Imported: ${totals}.` : `Dry run, nothing saved: ${totals}.`,
    ...(unpublished ? [`Not published: ${unpublished}. Add --publish to show them to drivers.`] : []),
    ...(hidden.suspended ? [`Suspended: ${hidden.suspended}. Only staff can lift that.`] : []),
  ];
}

function listed(lines: string[], count: number): string[] {
  return count > lines.length ? [...lines, `… and ${count - lines.length} more`] : lines;
}

/** A control character from the file would be a command to the terminal. */
function printable(lines: string[]): string {
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}
