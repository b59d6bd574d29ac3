import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import writeExcelFile from "write-excel-file/node";

/** An `.xlsx` file, from the rows of each sheet by its name. */
export function workbook(sheets) {
  const named = Object.entries(sheets).map(([sheet, data]) => ({ sheet, data, dateFormat: "d/mmm" }));
  return writeExcelFile(named).toBuffer();
}

/** For what a spreadsheet writes and the library does not. */
export function editSheet(book, edit) {
  const parts = unzipSync(book);
  const name = "xl/worksheets/sheet1.xml";
  return zipSync({ ...parts, [name]: strToU8(edit(strFromU8(parts[name]))) }, { level: 1 });
}
