import { isRefusal, Refusal } from "@/lib/core/refusal";
import { unguardText } from "./formula-guard";
import { type Bytes, columnLetters, type RawRecord, readRecords } from "./read-records";

export interface TableRow {
  /** As a spreadsheet numbers it. */
  number: number;
  /** The trimmed text under a heading; empty if the row or the table has no such cell. */
  cell(column: string): string;
  /** The row runs past the header, so its cells may have slipped under the wrong headings. */
  overflows: boolean;
}

export interface Table {
  /** The headings, as `columnName` writes them. Empty for a file in which no header was found. */
  columns: string[];
  rows: AsyncGenerator<TableRow>;
}

export interface TableShape {
  /** Headings by which the header is told from a title above it. */
  knownColumns: readonly string[];
  /** A file in which no row holds two known headings, as it is published. It may have been saved again since. */
  headerless?: { delimiter: string; quoted?: boolean; columns: string[] };
}

interface Layout {
  delimiter: string;
  quoted?: boolean;
  columns: string[];
  headerRow?: number;
}

const delimiters = [",", ";", "\t", "|"];
const headBytes = 64 * 1024;
const maxRowsAboveHeader = 50;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** ` Day Price ` and `DAY-PRICE` are both `day_price`. */
function columnName(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/["*]/g, "")
    .trim()
    .replace(/[\s_-]+/g, "_");
}

/** Streams a CSV file as spreadsheets save it. Its first rows decide which delimiter the file uses. */
export async function readTable(source: Bytes, shape: TableShape): Promise<Table> {
  const rest = (async function* () {
    yield* source;
  })();
  const head: Uint8Array[] = [];
  for (let size = 0; size < headBytes; ) {
    const { done, value } = await rest.next();
    if (done) break;
    head.push(value);
    size += value.length;
  }
  async function* everything() {
    yield* head;
    yield* rest;
  }
  const layout = await findLayout(Buffer.concat(head).subarray(0, headBytes), shape);
  return { columns: layout.columns, rows: readRows(everything(), layout) };
}

async function findLayout(head: Uint8Array, { knownColumns, headerless }: TableShape): Promise<Layout> {
  const known = new Set(knownColumns.map(columnName));
  let best: { layout: Layout; matches: number } | undefined;
  let fault: Refusal | undefined;
  for (const delimiter of delimiters) {
    try {
      for await (const record of readRecords([head], { delimiter })) {
        if (record.number > maxRowsAboveHeader) break;
        const columns = record.cells.map((_, index) => columnName(decodeCell(record, index)));
        const matches = new Set(columns.filter((column) => known.has(column))).size;
        if (matches > (best?.matches ?? 1))
          best = { layout: { delimiter, columns, headerRow: record.number }, matches };
      }
    } catch (error) {
      // A wrong delimiter, or the cut at the end of the head, breaks a sound file too.
      if (!isRefusal(error)) throw error;
      if (error.reason === "table_encoding") fault ??= error;
    }
  }
  if (best) return best.layout;
  if (headerless) return findHeaderlessLayout(head, headerless);
  if (fault) throw fault;
  return { delimiter: ",", columns: [] };
}

/** The layout that fills most columns. Quotes are a spreadsheet's, unless reading them so loses cells. */
async function findHeaderlessLayout(head: Uint8Array, published: Layout): Promise<Layout> {
  const { columns } = published;
  let best = { layout: published, cells: 0 };
  for (const layout of [...delimiters.map((delimiter) => ({ delimiter, columns })), published]) {
    let cells = 0;
    try {
      for await (const record of readRecords([head], layout)) {
        if (record.number > maxRowsAboveHeader) break;
        cells += Math.min(record.cells.length, columns.length);
      }
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
    if (cells > best.cells) best = { layout, cells };
  }
  return best.layout;
}

async function* readRows(source: Bytes, layout: Layout): AsyncGenerator<TableRow> {
  const { columns, headerRow = 0, delimiter } = layout;
  const indexes = new Map(columns.map((column, index) => [column, index]));
  const width = columns.findLastIndex(Boolean) + 1;
  for await (const record of readRecords(source, layout)) {
    if (record.number <= headerRow) continue;
    yield {
      number: record.number,
      cell(column) {
        const index = indexes.get(column);
        return index === undefined ? "" : tidy(decodeCell(record, index, column));
      },
      overflows:
        record.cells.slice(width).some((cell) => cell.length > 0) ||
        // An unquoted decimal comma may push nothing but an empty cell over the edge.
        (delimiter === "," && record.cells.length > columns.length),
    };
  }
}

function decodeCell({ number, cells }: RawRecord, index: number, heading?: string): string {
  try {
    return utf8.decode(cells[index]);
  } catch {
    const params = { row: number, column: heading ?? columnLetters(index) };
    throw new Refusal("invalid_input", "table_encoding", { params });
  }
}

function tidy(cell: string): string {
  // The parser leaves the quotes on a cell that has spaces after the closing one.
  return unguardText(cell.replace(/^"(.*)"\s+$/s, "$1").trim());
}
