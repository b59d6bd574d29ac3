import writeExcelFile from "write-excel-file/node";
import { toDecimal } from "@/lib/core/money";
import { guardText, unguardText } from "./converted-text";
import type { Cell } from "./write-table";

const columnWidth = 18;
/** Below the data, and formatted like it, so that a new `0614` or `12/1` stays as she types it. */
const spareRows = 200;
const asText = { type: String, format: "@" };

/** An `.xlsx` file of one sheet. Text is stored as text, so it neither runs nor turns into a date. */
export function writeWorkbook<Column extends string>(
  columns: readonly Column[],
  rows: Record<Column, Cell>[],
  textColumns: readonly Column[],
): Promise<Buffer> {
  const write = (column: Column, cell: Cell = null) => {
    if (cell === null) return textColumns.includes(column) ? asText : null;
    if (typeof cell === "number") return cell;
    if (typeof cell !== "string") return { value: Number(toDecimal(cell.cents)), format: "0.00" };
    // Text that looks guarded must survive its import, and so must what looks like the format's own escape.
    const text = unguardText(cell) === cell ? cell : guardText(cell);
    return { ...asText, value: text.replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_") };
  };
  const sheet = [
    columns.map((value) => ({ value, fontWeight: "bold" as const })),
    ...rows.map((row) => columns.map((column) => write(column, row[column]))),
    ...Array.from({ length: spareRows }, () => columns.map((column) => write(column))),
  ];
  const layout = { sheet: "Oprit", stickyRowsCount: 1, columns: columns.map(() => ({ width: columnWidth })) };
  return writeExcelFile(sheet, layout).toBuffer();
}
