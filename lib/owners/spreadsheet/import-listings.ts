import { setImmediate as nextTurn } from "node:timers/promises";
import { ensureUser } from "@/lib/auth/users";
import { AppError, isAppError } from "@/lib/core/app-error";
import { today } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import { fallbackLanguage } from "@/lib/core/language";
import { listingFields, listingSchema } from "@/lib/listings/listing";
import { guessedPinsAmong } from "@/lib/places/is-guessed-pin";
import type { Store } from "@/lib/platform/context";
import { givingWay } from "@/lib/platform/giving-way";
import type { Bytes } from "@/lib/platform/spreadsheet/read-records";
import type { Table, TableRow } from "@/lib/platform/spreadsheet/read-table";
import { readTable } from "@/lib/platform/spreadsheet/read-table";
import { brokenBookingError } from "../broken-bookings";
import type { OwnerChoice } from "../own-spots";
import { chosenOwner, findOwnerId, withOwnerLock } from "../own-spots";
import type { ListingUpdate } from "../save-listings";
import { saveUnderOwnerLock } from "../save-listings";
import type { CodeField } from "./check-changes";
import { checkCodesSurvived, checkPinFollowed, pinWarnings, referenceChecker } from "./check-changes";
import type { RowAddress } from "./check-rows";
import { checkHeader, checkRows, hasNoPin } from "./check-rows";
import type { ImportReport } from "./import-report";
import {
  emptyReport,
  noteChange,
  notePastDates,
  notePrices,
  noteProblem,
  noteSkipped,
  noteWarnings,
} from "./import-report";
import type { PinLimits, PlacedPin, Placement, PlacingContext } from "./place-rows";
import { placeRows, rowsNeedingPin } from "./place-rows";

export const importLimits = { maxRows: 200_000, maxMegabytes: 100 };

export const maxImportBytes = importLimits.maxMegabytes * 1024 * 1024;
const sliceBytes = 16 * 1024;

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
  /** Those of a preview of the same file. With them, nothing is looked up. */
  pins?: PlacedPin[];
  pinLimits?: PinLimits;
  onLocated?: (addressesDone: number, addressCount: number) => void;
  onProgress?: (rowsDone: number, rowCount: number) => void;
}

/** Other requests wait while a batch is compared and written out. */
const batchSize = 400;

/** Not `tx.rollback()`: in a route, its error is of the launcher's copy of a class that `instanceof` does not know. */
const undo = new Error("The import is rolled back");

/** Saves all rows or none. What is wrong inside the file comes back in the report; a file past the limits is refused. */
export async function importListings(context: PlacingContext, input: ImportInput): Promise<ImportReport> {
  const { db, clock } = context;
  const owner = chosenOwner(input);
  const { language = fallbackLanguage } = input;
  const report = emptyReport();
  try {
    const { rowCount, lacksPins, open } = await receiveListingFile(input.file, input.size);
    const table = await open();
    report.ignoredSheets = table.workbook?.otherSheets ?? [];
    report.ignoredColumns = table.columns.filter((name) => name && !Object.hasOwn(listingSchema.shape, name));
    for (const problem of checkHeader(table.columns)) noteProblem(report, language, problem);
    if (report.counts.problems > 0) return report;

    const placement: Placement =
      lacksPins && !input.pins
        ? await placeRows(context, { ...input, ownerId: await findOwnerId(db, owner), table: await open() })
        : new Map(input.pins?.map((pin) => [pin.row, pin]));

    await db.transaction(async (tx) => {
      const ownerId = "id" in owner ? owner.id : await ensureUser({ db: tx }, owner.email);
      await withOwnerLock({ db: tx, clock }, ownerId, (store) =>
        importRows(store, { ...input, language, ownerId, table, rowCount, placement }, report),
      );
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
  job: ImportInput & {
    language: Language;
    ownerId: string;
    table: Table;
    rowCount: number;
    placement: Placement;
  },
  report: ImportReport,
): Promise<void> {
  const { language, ownerId, publish, declared, rowCount, onProgress } = job;
  const batch: { row: number; listing: ListingUpdate; guarded: CodeField[]; pin?: PlacedPin }[] = [];
  const keepingPin: (RowAddress & { row: number })[] = [];
  const day = today(context.clock.now());
  const checkReference = await referenceChecker(context.db, ownerId);

  async function saveBatch() {
    // A spot may have moved or gone since the addresses were looked up.
    const outdated = await rowsNeedingPin(context.db, ownerId, keepingPin.splice(0));
    for (const { row, reference } of outdated) {
      const problem = new AppError("invalid_input", "listing_changed_meanwhile", { params: { reference } });
      noteProblem(report, language, problem, row);
    }
    const outdatedRows = new Set(outdated.map(({ row }) => row));
    const rows = batch.splice(0).filter(({ row }) => !outdatedRows.has(row));
    // After a problem the rest is only checked, so that one run names all that is wrong.
    const dryRun = job.dryRun || report.counts.problems > 0;
    const listings = rows.map(({ listing }) => listing);
    const { changes, broken } = await saveUnderOwnerLock(context, {
      ownerId,
      listings,
      publish,
      declared,
      dryRun,
    });
    const guessedPins = await guessedPinsAmong(
      context.db,
      changes.map(({ after }) => after),
    );
    for await (const [index, change] of givingWay(changes.entries())) {
      const { row = 0, guarded = [], pin, listing } = rows[index] ?? {};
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
      notePastDates(report, language, row, listing?.date_prices?.filter(({ to }) => to < day) ?? []);
      noteWarnings(
        report,
        language,
        row,
        change,
        pin ? [] : pinWarnings(change, guessedPins.has(change.after)),
      );
      if (pin) report.pins.push({ ...pin, spotId: dryRun ? undefined : change.after.id });
    }
  }

  let rowsDone = 0;
  for await (const { row, listing, address, problems, guarded = [], skipped } of checkRows(job.table)) {
    for (const problem of problems) noteProblem(report, language, problem, row);
    if (skipped) noteSkipped(report, row);
    const pin = job.placement.get(row);
    if (isAppError(pin)) noteProblem(report, language, pin, row);
    else if (listing) {
      const point = pin && { latitude: pin.latitude, longitude: pin.longitude };
      batch.push({ row, listing: { ...listing, ...point }, guarded, pin });
      if (address && !pin) keepingPin.push({ ...address, row });
    }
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
  if (declaredSize > maxImportBytes) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > maxImportBytes) throw tooLarge;
    chunks.push(chunk);
  }
  const read = () => readTable(inSlices(chunks), { knownColumns: listingFields });
  const first = await read();
  const workbookRows: TableRow[] = [];
  let [rowCount, lacksPins] = [0, false];
  for await (const row of givingWay(first.rows)) {
    if (++rowCount > importLimits.maxRows)
      throw new AppError("too_large", "listing_rows", { params: importLimits });
    lacksPins ||= hasNoPin(row);
    if (first.workbook) workbookRows.push(row);
  }
  async function* again() {
    yield* workbookRows;
  }
  return { rowCount, lacksPins, open: first.workbook ? async () => ({ ...first, rows: again() }) : read };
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
