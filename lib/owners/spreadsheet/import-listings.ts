import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { ensureUser } from "@/lib/auth/users";
import type { Actor } from "@/lib/core/actor";
import { userIdOf } from "@/lib/core/actor";
import { AppError, isAppError } from "@/lib/core/app-error";
import type { RawInput } from "@/lib/core/input";
import { languageInput, optional, parseInput } from "@/lib/core/input";
import type { Language } from "@/lib/core/language";
import { fallbackLanguage } from "@/lib/core/language";
import { listingFields, listingSchema } from "@/lib/listings/listing";
import { guessedPinsAmong } from "@/lib/places/is-guessed-pin";
import type { Platform, Store } from "@/lib/platform/context";
import { limitRate } from "@/lib/platform/rate-limit";
import type { Bytes } from "@/lib/platform/spreadsheet/read-records";
import type { Table } from "@/lib/platform/spreadsheet/read-table";
import { readTable } from "@/lib/platform/spreadsheet/read-table";
import { brokenBookingError } from "../broken-bookings";
import type { OwnerChoice } from "../own-spots";
import { chosenOwner } from "../own-spots";
import type { ListingUpdate } from "../save-listings";
import { requireDeclaration, saveListings } from "../save-listings";
import type { CodeField } from "./check-changes";
import { checkCodesSurvived, checkPinFollowed, referenceChecker } from "./check-changes";
import { checkHeader, checkRows } from "./check-rows";
import type { ImportReport } from "./import-report";
import { emptyReport, noteChange, notePrices, noteProblem, noteSkipped, noteWarnings } from "./import-report";

export const importLimits = { maxRows: 200_000, maxMegabytes: 100 };

const maxBytes = importLimits.maxMegabytes * 1024 * 1024;
const sliceBytes = 64 * 1024;

const uploadRate = { name: "listing-upload", limit: 30, windowSeconds: 600, shared: true };

const flag = optional(z.stringbool());
const uploadInput = z.object({
  confirm: flag,
  publish: flag,
  declaration: flag,
  language: optional(languageInput),
});

/** An owner's own import. It is a preview until she confirms, and publishes only with her declaration. */
export async function uploadListings(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: RawInput<typeof uploadInput> & Pick<ImportInput, "file" | "size"> & { actor: Actor },
): Promise<ImportReport> {
  const { actor, file, size } = input;
  await limitRate(context, uploadRate, userIdOf(actor));
  const { confirm, publish, declaration, language } = parseInput(uploadInput, input);
  if (publish) requireDeclaration(declaration);
  return importListings(context, {
    actor,
    file,
    size,
    language,
    publish,
    declared: publish,
    dryRun: !confirm,
  });
}

interface ImportInput extends OwnerChoice {
  file: Bytes;
  /** In bytes, where known, so that a file past the limit is refused unread. */
  size?: number;
  publish?: boolean;
  /** The owner has declared that she may let the spots that this publishes. */
  declared?: boolean;
  dryRun?: boolean;
  /** Of the report. */
  language?: Language;
  onProgress?: (rowsDone: number, rowCount: number) => void;
}

/** Each batch is a savepoint, and PostgreSQL slows down for everyone past 64 in one transaction. */
const batchSize = 3200;

/** Not `tx.rollback()`: in a route, its error is of the launcher's copy of a class that `instanceof` does not know. */
const undo = new Error("The import is rolled back");

/** Saves all rows or none. What is wrong inside the file comes back in the report; a file past the limits is refused. */
export async function importListings({ db, clock }: Store, input: ImportInput): Promise<ImportReport> {
  const owner = chosenOwner(input);
  const { language = fallbackLanguage } = input;
  const report = emptyReport();
  try {
    const { rowCount, table } = await receiveListingFile(input.file, input.size);
    report.ignoredSheets = table.workbook?.otherSheets ?? [];
    report.ignoredColumns = table.columns.filter((name) => name && !Object.hasOwn(listingSchema.shape, name));
    for (const problem of checkHeader(table.columns)) noteProblem(report, language, problem);
    if (report.counts.problems > 0) return report;

    await db.transaction(async (tx) => {
      const ownerId = "id" in owner ? owner.id : await ensureUser({ db: tx }, owner.email);
      await importRows({ db: tx, clock }, { ...input, language, ownerId, table, rowCount }, report);
      if (input.dryRun || report.counts.problems > 0) throw undo;
    });
    report.saved = true;
  } catch (error) {
    if (isAppError(error, "invalid_input")) noteProblem(report, language, error);
    else if (error !== undo) throw error;
  }
  report.problems.sort((a, b) => (a.row ?? 0) - (b.row ?? 0));
  return report;
}

async function importRows(
  context: Store,
  job: ImportInput & { language: Language; ownerId: string; table: Table; rowCount: number },
  report: ImportReport,
): Promise<void> {
  const { language, ownerId, publish, declared, rowCount, onProgress } = job;
  const batch: { row: number; listing: ListingUpdate; guarded: CodeField[] }[] = [];
  const checkReference = await referenceChecker(context.db, ownerId);

  async function saveBatch() {
    const rows = batch.splice(0);
    // After a problem the rest is only checked, so that one run names all that is wrong.
    const dryRun = job.dryRun || report.counts.problems > 0;
    const listings = rows.map(({ listing }) => listing);
    const { changes, broken } = await saveListings(context, { ownerId, listings, publish, declared, dryRun });
    const guessedPins = await guessedPinsAmong(
      context.db,
      changes.map(({ after }) => after),
    );
    for (const [index, change] of changes.entries()) {
      const { row = 0, guarded = [] } = rows[index] ?? {};
      for (const booking of broken.filter(({ spotId }) => spotId === change.after.id))
        noteProblem(report, language, brokenBookingError(booking, language), row, booking.id ?? undefined);
      for (const problem of [
        ...checkReference(change, row),
        ...checkCodesSurvived(change, guarded),
        ...checkPinFollowed(change),
      ])
        noteProblem(report, language, problem, row);
      noteChange(report, language, row, change);
      notePrices(report, language, row, change);
      noteWarnings(report, language, row, change, guessedPins.has(change.after));
    }
  }

  let rowsDone = 0;
  for await (const { row, listing, problems, guarded = [], skipped } of checkRows(job.table)) {
    for (const problem of problems) noteProblem(report, language, problem, row);
    if (skipped) noteSkipped(report, row);
    if (listing) batch.push({ row, listing, guarded });
    if (batch.length === batchSize) await saveBatch();
    onProgress?.(++rowsDone, rowCount);
  }
  await saveBatch();
}

/**
 * Takes in the whole file and holds it to the limits before the database is touched, so a slow
 * upload never keeps a transaction open. Of a CSV file only the bytes are kept: rows take many times their size.
 */
async function receiveListingFile(source: Bytes, declaredSize = 0) {
  const tooLarge = new AppError("too_large", "listing_bytes", { params: importLimits });
  if (declaredSize > maxBytes) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge;
    chunks.push(chunk);
  }
  const open = () => readTable(inSlices(chunks), { knownColumns: listingFields });
  const first = await open();
  const rowCount = first.workbook?.rowCount ?? (await countRows(first));
  if (rowCount > importLimits.maxRows)
    throw new AppError("too_large", "listing_rows", { params: importLimits });
  return { rowCount, table: first.workbook ? first : await open() };
}

/** Stops at the first row too many. */
async function countRows({ rows }: Table): Promise<number> {
  let count = 0;
  for await (const _row of rows) if (++count > importLimits.maxRows) break;
  return count;
}

/** Lets the server answer other requests in between. */
async function* inSlices(chunks: Uint8Array[]): AsyncGenerator<Uint8Array> {
  for (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += sliceBytes) {
      await nextTurn();
      yield chunk.subarray(start, start + sliceBytes);
    }
  }
}
