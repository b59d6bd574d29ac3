import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { unzipSync } from "fflate";
import { Refusal } from "@/lib/core/refusal";
import { packageFile } from "../package-files";
import { singleton } from "../singleton";
import type { Bytes, RawRecord } from "./read-records";

export interface Sheet {
  name: string;
  records: RawRecord[];
}

/** Of the file, and of what it unpacks to. */
const maxMegabytes = 100;
const maxBytes = maxMegabytes * 1024 * 1024;
const maxHeapMegabytes = 512;
const maxSeconds = 120;

/**
 * The reader is synchronous, and fills in every cell up to the furthest one, however small the file. In a
 * thread it can neither stall the server nor take its memory. It would read `#N/A` as an empty cell, and a
 * code in the format `0000` without its zeros, so both are passed to it as the text that she sees.
 */
const readInThread = String.raw`
  const { parentPort, workerData } = require("node:worker_threads");
  const load = require("node:module").createRequire(workerData.from);
  const { unzipSync, zipSync } = load("fflate");
  const parts = unzipSync(workerData.bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  const xmlOf = (name) => new TextDecoder().decode(parts[name]);
  const styles = xmlOf("xl/styles.xml");
  const formatOf = (tag) => /numFmtId="(\d+)"/.exec(tag)?.[1];
  const zeros = new Map(styles.match(/<numFmt [^>]*>/g)?.map((tag) => [formatOf(tag), /Code="(0{2,20})"/.exec(tag)?.[1]]));
  const widths = styles.split("<cellXfs")[1]?.match(/<xf\b[^>]*>/g)?.map((tag) => zeros.get(formatOf(tag))?.length);
  const padded = (cell, at, style, digits) =>
    widths?.[style] ? "<c " + at + ' t="str"><v>' + digits.padStart(widths[style], "0") + "<" : cell;
  for (const name of Object.keys(parts).filter((name) => name.includes("worksheets/"))) {
    const xml = xmlOf(name).replace(/(<[^<>]*) t="e"/g, '$1 t="str"');
    parts[name] = Buffer.from(xml.replace(/<c (r="\w+") s="(\d+)"(?: t="n")?><v>(\d+)</g, padded));
  }
  const textOf = (cell) => {
    if (cell instanceof Date) return cell.toJSON()?.slice(0, 10) ?? "";
    if (typeof cell !== "number") return String(cell ?? "");
    // A spreadsheet keeps fifteen digits, and shows when it has lost some.
    return Math.abs(cell) < 1e15 ? String(Number(cell.toPrecision(15))) : cell.toExponential().toUpperCase();
  };
  const recordOf = (cells, index) => {
    const width = cells.findLastIndex((cell) => cell !== null) + 1;
    return width === 0 ? [] : { number: index + 1, cells: cells.slice(0, width).map(textOf) };
  };
  load("read-excel-file/node")(Buffer.from(zipSync(parts, { level: 0 }).buffer)).then((sheets) =>
    parentPort.postMessage(sheets.map(({ sheet, data }) => ({ name: sheet, records: data.flatMap(recordOf) }))),
  );
`;

/** The sheets of an `.xlsx` file that hold anything. A date comes as `2027-01-12`. */
export async function readWorkbook(source: Bytes): Promise<Sheet[]> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (unpackedSize(bytes) > maxBytes) throw tooLarge();
  // One at a time, so that the thread's limit is also the server's.
  const queue = singleton("workbooks", () => ({ last: Promise.resolve() as Promise<unknown> }));
  const sheets = queue.last.then(() => readSheets(bytes));
  queue.last = sheets.then(
    () => {},
    () => {},
  );
  return (await sheets).filter(({ records }) => records.length > 0);
}

/** As its directory states it. No part is unpacked beyond its stated size. */
function unpackedSize(bytes: Uint8Array): number {
  let total = 0;
  try {
    unzipSync(bytes, {
      filter({ size, originalSize }) {
        total += Math.max(size, originalSize);
        return false;
      },
    });
  } catch (cause) {
    throw unreadableWorkbook(cause);
  }
  return total;
}

async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  const thread = new Worker(readInThread, {
    eval: true,
    execArgv: [],
    workerData: { bytes, from: packageFile("package.json") },
    resourceLimits: { maxOldGenerationSizeMb: maxHeapMegabytes },
  });
  try {
    const [sheets] = await once(thread, "message", { signal: AbortSignal.timeout(maxSeconds * 1000) });
    return sheets;
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === "MODULE_NOT_FOUND") throw cause;
    throw code === "ERR_WORKER_OUT_OF_MEMORY" || code === "ABORT_ERR"
      ? tooLarge()
      : unreadableWorkbook(cause);
  } finally {
    await thread.terminate();
  }
}

const tooLarge = () => new Refusal("too_large", "table_workbook", { params: { maxMegabytes } });

export const unreadableWorkbook = (cause?: unknown) =>
  new Refusal("invalid_input", "table_workbook", { cause });
