import type { AppError } from "@/lib/core/app-error";
import type { Language } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import type { DatePrice } from "@/lib/core/price-stay";
import { writeDatePrices } from "@/lib/listings/date-prices";
import { priceWarnings } from "@/lib/listings/price-warnings";
import { explainAppError } from "@/lib/platform/explain-error";
import { translator } from "@/lib/platform/translator";
import { type ListingWarning, textLeaks } from "../listing/listing-warnings";
import type { ListingChange } from "../save-listings";
import type { PinWarning } from "./check-changes";
import { cellsOf } from "./export-listings";
import type { PlacedPin } from "./place-rows";

/** A report names this many problems, and this many new and changed listings. It counts the rest. */
const maxListed = 100;
const maxWarnedRows = 10;

interface ImportProblem {
  row?: number;
  column?: string;
  /** Names the row, the column and the cause, in the language that was asked for. */
  detail: string;
  /** The booking that the row would break. */
  bookingId?: string;
}

export interface PreviewRow {
  row: number;
  reference: string;
  name: string;
}

/** As she reads them; empty where there is no value. */
export interface ChangedValue {
  field: ListingChange["fields"][number];
  before: string;
  after: string;
}

interface RowWarning {
  detail: string;
  count: number;
  /** The first few. */
  rows: number[];
}

/** What an import did or would do. With a problem, nothing was saved and the counts mean nothing. */
export interface ImportReport {
  saved: boolean;
  counts: { created: number; changed: number; unchanged: number; problems: number };
  created: PreviewRow[];
  changed: (PreviewRow & { values: ChangedValue[] })[];
  /** Every pin that was placed from an address. */
  pins: PlacedPin[];
  /** How many of the file's spots drivers cannot find afterwards, by cause. */
  hidden: { draft: number; paused: number; suspended: number };
  ignoredColumns: string[];
  ignoredSheets: string[];
  /** Rows of totals and notes: how many, and the first few. */
  skipped: { count: number; rows: number[] };
  problems: ImportProblem[];
  /** Private details in public text, and doubtful pins, of new and changed listings. They do not stop an import. */
  warnings: Partial<Record<ListingWarning | PinWarning, RowWarning>>;
  /** New prices that drivers will not pay as she gave them, likewise. */
  prices: { count: number; details: string[] };
}

export function emptyReport(): ImportReport {
  return {
    saved: false,
    counts: { created: 0, changed: 0, unchanged: 0, problems: 0 },
    created: [],
    changed: [],
    pins: [],
    hidden: { draft: 0, paused: 0, suspended: 0 },
    ignoredColumns: [],
    ignoredSheets: [],
    skipped: { count: 0, rows: [] },
    problems: [],
    warnings: {},
    prices: { count: 0, details: [] },
  };
}

/** Without a row, the problem concerns the whole file or names its own place. */
export function noteProblem(
  report: ImportReport,
  language: Language,
  problem: AppError,
  row?: number,
  bookingId?: string,
): void {
  if (++report.counts.problems <= maxListed)
    report.problems.push({ ...wordProblem(problem, row, language), bookingId });
}

export function noteChange(
  report: ImportReport,
  language: Language,
  row: number,
  { before, after, fields }: ListingChange,
): void {
  const { counts } = report;
  const preview = { row, reference: after.reference, name: after.name };
  if (after.status !== "published") report.hidden[after.status]++;
  if (!before) {
    if (++counts.created <= maxListed) report.created.push(preview);
  } else if (fields.length > 0) {
    if (++counts.changed > maxListed) return;
    const values = fields.map((field) => ({
      field,
      before: wordValue(before, field, language),
      after: wordValue(after, field, language),
    }));
    report.changed.push({ ...preview, values });
  } else counts.unchanged++;
}

function wordValue(
  listing: ListingChange["after"],
  field: ChangedValue["field"],
  language: Language,
): string {
  if (field === "status") return translator(language)(`owner.status.${listing.status}`);
  const cell = cellsOf(listing)[field];
  if (cell === null) return field === "opening_hours" ? "24/7" : "";
  return typeof cell === "object" ? formatMoney(cell.cents, language) : String(cell);
}

export function noteSkipped({ skipped }: ImportReport, row: number): void {
  if (++skipped.count <= maxWarnedRows) skipped.rows.push(row);
}

export function notePrices(
  { prices }: ImportReport,
  language: Language,
  row: number,
  { before, after, fields }: ListingChange,
): void {
  if (before && !fields.some((field) => field === "status" || field.includes("_price"))) return;
  const t = translator(language);
  for (const { kind, amounts } of priceWarnings(after, language)) {
    if (++prices.count > maxWarnedRows) continue;
    const detail = t(`listing.priceWarnings.${kind}`, amounts);
    prices.details.push(t("listingImport.inRow", { row: String(row), detail }));
  }
}

/** They are not saved, and may be a slip in the year. */
export function notePastDates(
  { prices }: ImportReport,
  language: Language,
  row: number,
  past: DatePrice[],
): void {
  if (past.length === 0 || ++prices.count > maxWarnedRows) return;
  const t = translator(language);
  const detail = t("listingImport.pastDates", {
    latest: writeDatePrices(past.slice(-1)) ?? "",
    count: past.length,
  });
  prices.details.push(t("listingImport.inRow", { row: String(row), detail }));
}

export function noteWarnings(
  { warnings }: ImportReport,
  language: Language,
  row: number,
  change: ListingChange,
  pinWarnings: PinWarning[],
): void {
  if (change.before && change.fields.length === 0) return;
  for (const warning of [...textLeaks(change.after), ...pinWarnings]) {
    warnings[warning] ??= { detail: translator(language)(`listing.warnings.${warning}`), count: 0, rows: [] };
    if (++warnings[warning].count <= maxWarnedRows) warnings[warning].rows.push(row);
  }
}

/** "Row 7, column day_price: …" */
function wordProblem(problem: AppError, row: number | undefined, language: Language): ImportProblem {
  const { detail, field: column } = explainAppError(problem, language);
  if (row === undefined) return { column, detail };
  const t = translator(language);
  const parts = { row: String(row), detail };
  return {
    row,
    column,
    detail: column ? t("listingImport.inCell", { ...parts, column }) : t("listingImport.inRow", parts),
  };
}
