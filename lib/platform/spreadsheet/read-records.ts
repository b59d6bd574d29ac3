import { CsvError, Parser } from "csv-parse";
import { AppError } from "@/lib/core/app-error";

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface RawRecord {
  /** As a spreadsheet numbers it: from 1, with titles and empty rows counted. */
  number: number;
  cells: string[];
}

const maxColumns = 1000;
const maxRecordBytes = 256 * 1024;

/** Collects its records, since a stream that fails drops the good ones that it still holds. */
class RecordCollector extends Parser {
  declare state: { expectedRecordLength: number };
  readonly ready: RawRecord[] = [];

  get rowsRead(): number {
    return this.info.records + this.info.empty_lines;
  }

  override push(cells: string[] | null): boolean {
    if (!cells) return super.push(null);
    // The parser builds an error for each row of another width than this: under a title, for every row.
    this.state.expectedRecordLength = cells.length;
    if (cells.some((cell) => cell.length > 0)) this.ready.push({ number: this.rowsRead, cells });
    return true;
  }
}

/** Splits text into records as they arrive, and skips the empty ones. */
export async function* readRecords(
  source: AsyncIterable<string> | Iterable<string>,
  { delimiter, quoted = true }: { delimiter: string; quoted?: boolean },
): AsyncGenerator<RawRecord> {
  const parser = new RecordCollector({
    delimiter,
    quote: quoted ? '"' : false,
    record_delimiter: ["\r\n", "\n", "\r"],
    ltrim: true,
    skip_empty_lines: true,
    relax_quotes: true,
    relax_column_count: true,
    ignore_last_delimiters: maxColumns,
    max_record_size: maxRecordBytes,
  });
  parser.on("error", () => {});

  async function* feed(chunk?: string) {
    const error = await new Promise((done) =>
      chunk === undefined ? parser.end(done) : parser.write(chunk, done),
    );
    yield* parser.ready.splice(0);
    if (!(error instanceof CsvError)) {
      if (error) throw error;
      return;
    }
    const reason = error.code === "CSV_MAX_RECORD_SIZE" ? "table_row_size" : "table_quote";
    const params = { row: parser.rowsRead + 1, column: columnLetters(Number(error.index)) };
    throw new AppError("invalid_input", reason, { params });
  }

  for await (const chunk of source) yield* feed(chunk);
  yield* feed();
}

/** A, B … Z, AA: what a spreadsheet shows above the column. */
function columnLetters(index: number): string {
  return (
    (index < 26 ? "" : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))
  );
}
