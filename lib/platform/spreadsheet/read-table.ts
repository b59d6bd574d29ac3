import { pipeline } from "node:stream";
import { DecodeStream } from "encoding-sniffer";
import { fileTypeFromBuffer } from "file-type";
import { AppError } from "@/lib/core/app-error";
import { unguardText } from "./converted-text";
import { type Bytes, firstRecords, type RawRecord, readRecords } from "./read-records";
import { readWorkbook, type Sheet, unreadableWorkbook } from "./read-workbook";

export interface TableRow {
  /** As a spreadsheet numbers it. */
  number: number;
  /** The trimmed text under a heading; empty if the row or the table has no such cell. */
  cell(column: string): string;
  /** She marked the cell as text, with an apostrophe. */
  isGuarded(column: string): boolean;
  /** Its first text, under whichever heading. */
  label: string;
  /** The row runs past the header, so its cells may have slipped under the wrong headings. */
  overflows: boolean;
}

export interface Table {
  /** The headings, as `columnName` writes them. Empty for a file in which no header was found. */
  columns: string[];
  rows: AsyncGenerator<TableRow>;
  /** A workbook is read whole, so it is slow to open again. */
  workbook?: { otherSheets: string[] };
}

interface TableShape {
  /** Headings by which the header is told from a title above it. */
  knownColumns: readonly string[];
  /** A file in which no row holds two known headings, as it is published. It may have been saved again since. */
  headerless?: { delimiter: string; quoted?: boolean; columns: string[] };
}

const delimiters = [",", ";", "\t", "|"];
const headLength = 64 * 1024;
const signatureBytes = 8;
const lastHeaderRow = 50;

/** Reads a workbook, or streams a CSV file as spreadsheets save it. */
export async function readTable(source: Bytes, shape: TableShape): Promise<Table> {
  const [head, rest] = await take(source, signatureBytes);
  const bytes = chain(head, rest);
  const kind = (await fileTypeFromBuffer(Buffer.concat(head).subarray(0, signatureBytes)))?.ext;
  if (kind === "zip") return readSheet(await readWorkbook(bytes), shape);
  // An `.xls` file, or a workbook with a password.
  if (kind === "cfb") throw unreadableWorkbook();
  // Three bytes hold a byte-order mark. In more, the decoder would look for HTML's own declaration.
  const decoder = new DecodeStream({ defaultEncoding: "utf-8", maxBytes: 3 });
  return readText(
    pipeline(bytes, decoder, () => {}),
    shape,
  );
}

/** The chunks that make up the first `length`, and the others. */
async function take<Chunk extends { length: number }>(
  source: AsyncIterable<Chunk> | Iterable<Chunk>,
  length: number,
): Promise<[Chunk[], AsyncGenerator<Chunk>]> {
  const rest = chain([], source);
  const head: Chunk[] = [];
  for (let size = 0; size < length; ) {
    const { done, value } = await rest.next();
    if (done) break;
    head.push(value);
    size += value.length;
  }
  return [head, rest];
}

async function* chain<Chunk>(first: Chunk[], rest: AsyncIterable<Chunk> | Iterable<Chunk>) {
  yield* first;
  yield* rest;
}

/** The sheet that has most of the known headings. */
function readSheet(sheets: Sheet[], shape: TableShape): Table {
  const found = sheets.map(({ name, records }) => {
    const header = findHeader(records, shape);
    const rows = records.filter(({ number }) => number > (header?.number ?? 0));
    return { name, rows, header, matches: header?.matches ?? 0 };
  });
  const most = Math.max(...found.map(({ matches }) => matches));
  const alike = found.filter(({ matches }) => matches === most);
  const filled = alike.filter(({ rows }) => rows.length > 0);
  if (most > 0 && filled.length > 1) {
    const params = { sheets: filled.map(({ name }) => name).join(", ") };
    throw new AppError("invalid_input", "table_sheets", { params });
  }
  const { name, header, rows = [] } = filled[0] ?? alike[0] ?? {};
  const columns = header?.cells.map(columnName) ?? shape.headerless?.columns ?? [];
  const otherSheets = sheets.map((sheet) => sheet.name).filter((other) => other !== name);
  return { columns, rows: readRows(rows, columns), workbook: { otherSheets } };
}

async function readText(source: AsyncIterable<string>, shape: TableShape): Promise<Table> {
  const [chunks, rest] = await take(source, headLength);
  const head = chunks.join("").slice(0, headLength);
  const delimiter = delimiterOf(head, shape);
  const header = findHeader(firstRecords(head, delimiter, lastHeaderRow), shape);
  const { headerless } = shape;
  const columns = header?.cells.map(columnName) ?? headerless?.columns ?? [];
  const quoted = !header && delimiter === headerless?.delimiter ? headerless.quoted : true;
  // The parser is slow on each row that is not as wide as its first, so it must not start at a title.
  const below = Buffer.from(chunks.join("")).subarray(header?.end).toString();
  const records = readRecords(chain([below], rest), { delimiter, quoted, rowsAbove: header?.number });
  return { columns, rows: readRows(records, columns, delimiter) };
}

/**
 * The one that stands between the headings, or else the commonest. The parser's `delimiter_auto` throws
 * on an accent, and on a quoted cell.
 */
function delimiterOf(head: string, shape: TableShape): string {
  const counts = delimiters.map((delimiter) => {
    const pieces = head.split(new RegExp(`[${delimiter}\r\n]`));
    return { delimiter, headings: countHeadings(pieces, shape), pieces: pieces.length };
  });
  return counts.sort((a, b) => b.headings - a.headings || b.pieces - a.pieces)[0]?.delimiter ?? ",";
}

/** The first row with most of the known headings. */
function findHeader<Row extends RawRecord>(records: Row[], shape: TableShape) {
  return records
    .filter(({ number }) => number <= lastHeaderRow)
    .map((record) => ({ ...record, matches: countHeadings(record.cells, shape) }))
    .sort((a, b) => b.matches - a.matches)
    .find(({ matches }) => matches > 0);
}

/** One alone counts for nothing, since it may be a word of a title. */
function countHeadings(cells: string[], { knownColumns }: TableShape): number {
  const known = new Set(knownColumns.map(columnName));
  const { size } = new Set(cells.map(columnName).filter((name) => known.has(name)));
  return size > 1 ? size : 0;
}

/** ` Day Price ` and `DAY-PRICE` are both `day_price`. */
function columnName(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/["*]/g, "")
    .trim()
    .replace(/[\s_-]+/g, "_");
}

async function* readRows(
  records: AsyncIterable<RawRecord> | RawRecord[],
  columns: string[],
  delimiter?: string,
): AsyncGenerator<TableRow> {
  const indexes = new Map(columns.map((column, index) => [column, index]));
  const width = columns.findLastIndex(Boolean) + 1;
  for await (const { number, cells } of records) {
    const typedIn = (column: string) => {
      const typed = cells[indexes.get(column) ?? -1] ?? "";
      // The decoder's mark for bytes that are no text. Only a cell that is used needs to be sound.
      if (typed.includes("\uFFFD"))
        throw new AppError("invalid_input", "table_encoding", { params: { row: number, column } });
      // The parser leaves the quotes on a cell that has spaces after the closing one.
      return typed.replace(/^"(.*)"\s+$/s, "$1").trim();
    };
    yield {
      number,
      label: cells.find(Boolean) ?? "",
      cell: (column) => unguardText(typedIn(column)),
      isGuarded: (column) => unguardText(typedIn(column)) !== typedIn(column),
      // A workbook has no delimiter, so its cells cannot slip.
      overflows:
        (delimiter !== undefined && cells.slice(width).some((cell) => cell.length > 0)) ||
        // An unquoted decimal comma may push nothing but an empty cell over the edge.
        (delimiter === "," && cells.length > columns.length),
    };
  }
}
