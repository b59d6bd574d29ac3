import { pipeline } from "node:stream";
import { DecodeStream } from "encoding-sniffer";
import { fileTypeFromBuffer } from "file-type";
import { AppError, isAppError } from "@/lib/core/app-error";
import { unguardText } from "./converted-text";
import { type Bytes, type RawRecord, readRecords } from "./read-records";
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
  /** A workbook is read whole, so its size is known before its rows are. */
  workbook?: { rowCount: number; otherSheets: string[] };
}

export interface TableShape {
  /** Headings by which the header is told from a title above it. */
  knownColumns: readonly string[];
  /** A file in which no row holds two known headings, as it is published. It may have been saved again since. */
  headerless?: { delimiter: string; quoted?: boolean; columns: string[] };
}

interface Header {
  columns: string[];
  headerRow?: number;
}

interface Layout extends Header {
  delimiter: string;
  quoted?: boolean;
}

type Records = AsyncIterable<RawRecord> | Iterable<RawRecord>;

const delimiters = [",", ";", "\t", "|"];
const headLength = 64 * 1024;
const signatureBytes = 8;
const maxRowsAboveHeader = 50;

/** ` Day Price ` and `DAY-PRICE` are both `day_price`. */
function columnName(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/["*]/g, "")
    .trim()
    .replace(/[\s_-]+/g, "_");
}

/** Reads a workbook, or streams a CSV file as spreadsheets save it. */
export async function readTable(source: Bytes, shape: TableShape): Promise<Table> {
  const [head, bytes] = await peek(source, signatureBytes);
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

/** The first chunks, and all of them again. */
async function peek<Chunk extends { length: number }>(
  source: AsyncIterable<Chunk> | Iterable<Chunk>,
  length: number,
): Promise<[Chunk[], AsyncGenerator<Chunk>]> {
  const rest = (async function* () {
    yield* source;
  })();
  const head: Chunk[] = [];
  for (let size = 0; size < length; ) {
    const { done, value } = await rest.next();
    if (done) break;
    head.push(value);
    size += value.length;
  }
  async function* everything() {
    yield* head;
    yield* rest;
  }
  return [head, everything()];
}

/** The sheet that has most of the known headings. */
async function readSheet(sheets: Sheet[], shape: TableShape): Promise<Table> {
  const found = await Promise.all(
    sheets.map(async (sheet) => ({ ...sheet, ...(await findHeader(sheet.records, shape)) })),
  );
  const most = Math.max(...found.map(({ matches }) => matches));
  const alike = found.filter(({ matches }) => matches === most);
  const filled = alike.filter(({ records, headerRow }) => records.at(-1)?.number !== headerRow);
  if (most > 0 && filled.length > 1) {
    const params = { sheets: filled.map(({ name }) => name).join(", ") };
    throw new AppError("invalid_input", "table_sheets", { params });
  }
  const { name, records = [], headerRow = 0, ...header } = filled[0] ?? alike[0] ?? { columns: [] };
  const columns = most > 0 ? header.columns : (shape.headerless?.columns ?? []);
  const otherSheets = sheets.map((sheet) => sheet.name).filter((other) => other !== name);
  const rowCount = records.filter(({ number }) => number > headerRow).length;
  return { columns, rows: readRows(records, { columns, headerRow }), workbook: { rowCount, otherSheets } };
}

/** Its first rows decide which delimiter the file uses. */
async function readText(source: AsyncIterable<string>, shape: TableShape): Promise<Table> {
  const [chunks, text] = await peek(source, headLength);
  const head = chunks.join("").slice(0, headLength);
  const found = await Promise.all(
    delimiters.map(async (delimiter) => ({
      delimiter,
      ...(await findHeader(readHead(head, { delimiter }), shape)),
    })),
  );
  const best = found.reduce((one, other) => (other.matches > one.matches ? other : one));
  const layout =
    best.matches > 0 || !shape.headerless ? best : await findHeaderlessLayout(head, shape.headerless);
  return { columns: layout.columns, rows: readRows(readRecords(text, layout), layout) };
}

async function* readHead(head: string, layout: Omit<Layout, "columns">): AsyncGenerator<RawRecord> {
  try {
    yield* readRecords([head], layout);
  } catch (error) {
    // A wrong delimiter, or the cut at the end of the head, breaks a sound file too.
    if (!isAppError(error)) throw error;
  }
}

/** The first row with most of the known headings, if it has two. */
async function findHeader(
  records: Records,
  { knownColumns }: TableShape,
): Promise<Header & { matches: number }> {
  const known = new Set(knownColumns.map(columnName));
  let best: Header & { matches: number } = { columns: [], matches: 0 };
  for await (const { number, cells } of records) {
    if (number > maxRowsAboveHeader) break;
    const columns = cells.map(columnName);
    const matches = new Set(columns.filter((column) => known.has(column))).size;
    if (matches > Math.max(best.matches, 1)) best = { columns, headerRow: number, matches };
  }
  return best;
}

/** The layout that fills most columns. Quotes are a spreadsheet's, unless reading them so loses cells. */
async function findHeaderlessLayout(head: string, published: Layout): Promise<Layout> {
  const { columns } = published;
  let best = { layout: published, cells: 0 };
  for (const layout of [...delimiters.map((delimiter) => ({ delimiter, columns })), published]) {
    let cells = 0;
    for await (const record of readHead(head, layout)) {
      if (record.number > maxRowsAboveHeader) break;
      cells += Math.min(record.cells.length, columns.length);
    }
    if (cells > best.cells) best = { layout, cells };
  }
  return best.layout;
}

async function* readRows(
  records: Records,
  { columns, headerRow = 0, delimiter }: Header & Partial<Layout>,
): AsyncGenerator<TableRow> {
  const indexes = new Map(columns.map((column, index) => [column, index]));
  const width = columns.findLastIndex(Boolean) + 1;
  for await (const { number, cells } of records) {
    if (number <= headerRow) continue;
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
