import { inArray } from "drizzle-orm";
import { ensureUser } from "@/lib/auth/ensure-user";
import { isAppError } from "@/lib/core/app-error";
import { fallbackLanguage, type Language } from "@/lib/core/language";
import { listingSchema } from "@/lib/listings/listing";
import { spotSecrets } from "@/lib/listings/tables";
import { guessedPinsAmong } from "@/lib/places/is-guessed-pin";
import type { Platform } from "@/lib/platform/context";
import type { Bytes } from "@/lib/platform/spreadsheet/read-records";
import type { Table } from "@/lib/platform/spreadsheet/read-table";
import { brokenBookingError } from "../find-broken-bookings";
import { type ListingChange, type ListingUpdate, saveListings } from "../save-listings";
import { type CodeField, checkCodesSurvived, referenceChecker } from "./altered-cells";
import { checkHeader, checkRows } from "./check-rows";
import {
  emptyReport,
  type ImportReport,
  noteChange,
  notePrices,
  noteProblem,
  noteSkipped,
  noteWarnings,
} from "./import-report";
import { checkPinFollowed } from "./imported-pins";
import { receiveListingFile } from "./listing-file";
import { chosenOwner, type OwnerChoice } from "./spreadsheet-owner";

type Context = Pick<Platform, "db" | "clock">;

export interface ImportInput extends OwnerChoice {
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
export async function importListings({ db, clock }: Context, input: ImportInput): Promise<ImportReport> {
  const owner = chosenOwner(input);
  const { language = fallbackLanguage } = input;
  const report = emptyReport();
  try {
    const { rowCount, table } = await receiveListingFile(input.file, input.size);
    report.ignoredSheets = table.workbook?.otherSheets ?? [];
    report.ignoredColumns = table.columns.filter((name) => name && !Object.hasOwn(listingSchema.shape, name));
    for (const refusal of checkHeader(table.columns)) noteProblem(report, language, refusal);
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
  context: Context,
  job: ImportInput & { language: Language; ownerId: string; table: Table; rowCount: number },
  report: ImportReport,
): Promise<void> {
  const { language, ownerId, publish, rowCount, onProgress } = job;
  const batch: { row: number; listing: ListingUpdate; guarded: CodeField[] }[] = [];
  const checkReference = await referenceChecker(context.db, ownerId);

  async function saveBatch() {
    const rows = batch.splice(0);
    // After a problem the rest is only checked, so that one run names all that is wrong.
    const dryRun = job.dryRun || report.counts.problems > 0;
    const listings = rows.map(({ listing }) => listing);
    const { changes, broken } = await saveListings(context, { ownerId, listings, publish, dryRun });
    if (job.declared && !dryRun) await recordDeclaration(context, changes);
    const guessedPins = await guessedPinsAmong(
      context.db,
      changes.map(({ after }) => after),
    );
    for (const [index, change] of changes.entries()) {
      const { row = 0, guarded = [] } = rows[index] ?? {};
      for (const booking of broken.filter(({ spotId }) => spotId === change.after.id))
        noteProblem(report, language, brokenBookingError(booking, language), row, booking.id);
      for (const refusal of [
        ...checkReference(change, row),
        ...checkCodesSurvived(change, guarded),
        ...checkPinFollowed(change),
      ])
        noteProblem(report, language, refusal, row);
      noteChange(report, language, row, change);
      notePrices(report, language, row, change);
      noteWarnings(report, language, row, change, guessedPins.has(change.after));
    }
  }

  let rowsDone = 0;
  for await (const { row, listing, problems, guarded = [], skipped } of checkRows(job.table)) {
    for (const refusal of problems) noteProblem(report, language, refusal, row);
    if (skipped) noteSkipped(report, row);
    if (listing) batch.push({ row, listing, guarded });
    if (batch.length === batchSize) await saveBatch();
    onProgress?.(++rowsDone, rowCount);
  }
  await saveBatch();
}

async function recordDeclaration({ db, clock }: Context, changes: ListingChange[]): Promise<void> {
  const published = changes.filter(({ before, fields }) => !before || fields.includes("status"));
  await db
    .update(spotSecrets)
    .set({ declaredAt: clock.now() })
    .where(
      inArray(
        spotSecrets.spotId,
        published.map(({ after }) => after.id),
      ),
    );
}
