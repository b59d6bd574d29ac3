import { stringify } from "csv-stringify/sync";
import { type Cents, toDecimal } from "@/lib/core/money";
import { guardText, guardTextAndDigits } from "./converted-text";

/** Give amounts as `{ cents }`: as text, a negative one would be guarded like a formula. */
export type Cell = string | number | { cents: Cents } | null;

/** `plain` is for programs. `belgian` opens with a double click in a spreadsheet set to Belgium. */
export type Dialect = "plain" | "belgian";

const dialects = {
  plain: { delimiter: ",", decimalMark: ".", guard: guardText, bom: false, record_delimiter: "\n" },
  belgian: {
    delimiter: ";",
    decimalMark: ",",
    guard: guardTextAndDigits,
    bom: true,
    record_delimiter: "\r\n",
  },
};

/** The text of a CSV file, piece by piece. Every export goes through here, so no text becomes a formula. */
export async function* writeTable<Column extends string>(
  columns: readonly Column[],
  rows: Iterable<Record<Column, Cell>> | AsyncIterable<Record<Column, Cell>>,
  dialect: Dialect = "plain",
): AsyncGenerator<string> {
  const { decimalMark, guard, bom, ...separators } = dialects[dialect];
  const options = { ...separators, quoted_match: /[;\t\r\n]/ };
  const write = (cell: Cell) => {
    if (cell === null || typeof cell === "string") return guard(cell ?? "");
    return (typeof cell === "number" ? String(cell) : toDecimal(cell.cents)).replace(".", decimalMark);
  };
  yield stringify([columns.map(write)], { ...options, bom });
  for await (const row of rows) yield stringify([columns.map((column) => write(row[column]))], options);
}
