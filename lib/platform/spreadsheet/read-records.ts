import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseSync } from "csv-parse/sync";
import { AppError } from "@/lib/core/app-error";

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface RawRecord {
  /** As a spreadsheet numbers it: from 1, with titles and empty rows counted. */
  number: number;
  cells: string[];
}

interface CsvLayout {
  delimiter: string;
  /** False where a quotation mark may start a cell without enclosing it. */
  quoted?: boolean;
  /** The rows that were cut off the top of the text. */
  rowsAbove?: number;
}

const options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  ltrim: true,
  skip_empty_lines: true,
  relax_quotes: true,
  relax_column_count: true,
  ignore_last_delimiters: 1000,
  max_record_size: 256 * 1024,
} satisfies Options;

/** The first records of a text that may stop in the middle of one, each with the byte at which it ends. */
export function firstRecords(text: string, delimiter: string, count: number) {
  const records: (RawRecord & { end: number })[] = [];
  parseSync(text, {
    ...options,
    delimiter,
    to: count,
    skip_records_with_error: true,
    on_record: (cells, info) =>
      void records.push({ number: info.records + info.empty_lines, end: info.bytes, cells }),
  });
  return records;
}

/** Splits text into records as they arrive, and skips the empty ones. */
export async function* readRecords(
  source: AsyncIterable<string>,
  { delimiter, quoted = true, rowsAbove = 0 }: CsvLayout,
): AsyncGenerator<RawRecord> {
  // Collected here, since a stream that fails drops the good records that it still holds.
  const ready: RawRecord[] = [];
  const rowsRead = () => rowsAbove + parser.info.records + parser.info.empty_lines;
  const parser = parse({
    ...options,
    delimiter,
    quote: quoted ? '"' : false,
    on_record(cells): undefined {
      if (cells.some(Boolean)) ready.push({ number: rowsRead(), cells: quoted ? cells : cells.map(unquote) });
    },
  });
  parser.on("error", () => {});

  async function* feed(chunk?: string) {
    const error = await new Promise((done) =>
      chunk === undefined ? parser.end(done) : parser.write(chunk, done),
    );
    yield* ready.splice(0);
    if (!error) return;
    if (!(error instanceof CsvError)) throw error;
    const reason = error.code === "CSV_MAX_RECORD_SIZE" ? "table_row_size" : "table_quote";
    const params = { row: rowsRead() + 1, column: columnLetters(Number(error.index)) };
    throw new AppError("invalid_input", reason, { params });
  }

  for await (const chunk of source) yield* feed(chunk);
  yield* feed();
}

/** A spreadsheet that saves such a file again puts quotes around some cells. */
function unquote(cell: string): string {
  return /^"(.*)"$/.exec(cell)?.[1]?.replaceAll('""', '"') ?? cell;
}

/** A, B … Z, AA: what a spreadsheet shows above the column. */
function columnLetters(index: number): string {
  return (
    (index < 26 ? "" : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))
  );
}
