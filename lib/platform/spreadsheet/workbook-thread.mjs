// @ts-check
// The thread in which one workbook is read. Plain JavaScript, so that it runs alike from source and installed.
import { parentPort, workerData } from "node:worker_threads";
import { unzipSync, zipSync } from "fflate";
import readExcelFile from "read-excel-file/node";

/** @import { PackedSheet } from "./read-workbook" */

const workbook = zipSync(withCellsAsShown(workerData), { level: 0 });
/** @type {PackedSheet[]} */
const sheets = (await readExcelFile(Buffer.from(workbook.buffer))).map(({ sheet, data }) => ({
  name: sheet,
  pieces: inPieces(data.flatMap(recordOf)),
}));
parentPort?.postMessage(sheets);

/** @param {unknown[]} records */
function inPieces(records, size = 200) {
  return Array.from({ length: Math.ceil(records.length / size) }, (_, index) =>
    JSON.stringify(records.slice(index * size, (index + 1) * size)),
  );
}

/**
 * The reader would take `#N/A` for an empty cell, and a code in the format `0000` without its zeros, so
 * both are passed to it as the text that she sees.
 * @param {Uint8Array} bytes
 */
function withCellsAsShown(bytes) {
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  const widths = paddedWidthsIn(new TextDecoder().decode(parts["xl/styles.xml"]));
  for (const name of Object.keys(parts).filter((name) => name.includes("worksheets/"))) {
    const xml = new TextDecoder()
      .decode(parts[name])
      .replace(/(<[^<>]*) t="e"/g, '$1 t="str"')
      .replace(/<c (r="\w+") s="(\d+)"(?: t="n")?><v>(\d+)</g, (cell, place, style, digits) =>
        widths[style] ? `<c ${place} t="str"><v>${digits.padStart(widths[style], "0")}<` : cell,
      );
    parts[name] = Buffer.from(xml);
  }
  return parts;
}

/**
 * By the number of a cell's style: how many digits it pads to, if it does.
 * @param {string} styles
 */
function paddedWidthsIn(styles) {
  const formatOf = (/** @type {string} */ tag) => /numFmtId="(\d+)"/.exec(tag)?.[1];
  const formats = styles.match(/<numFmt [^>]*>/g) ?? [];
  const zeros = new Map(formats.map((tag) => [formatOf(tag), /Code="(0{2,20})"/.exec(tag)?.[1]]));
  const cellStyles = styles.split("<cellXfs")[1]?.match(/<xf\b[^>]*>/g) ?? [];
  return cellStyles.map((tag) => zeros.get(formatOf(tag))?.length);
}

/**
 * @param {unknown[]} cells
 * @param {number} index
 */
function recordOf(cells, index) {
  const width = cells.findLastIndex((cell) => cell !== null) + 1;
  return width === 0 ? [] : [{ number: index + 1, cells: cells.slice(0, width).map(textOf) }];
}

/** @param {unknown} cell */
function textOf(cell) {
  if (cell instanceof Date) return cell.toJSON()?.slice(0, 10) ?? "";
  if (typeof cell !== "number") return String(cell ?? "");
  // A spreadsheet keeps fifteen digits, and shows when it has lost some.
  return Math.abs(cell) < 1e15 ? String(Number(cell.toPrecision(15))) : cell.toExponential().toUpperCase();
}
