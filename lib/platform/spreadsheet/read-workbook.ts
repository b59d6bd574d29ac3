import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { unzipSync } from "fflate";
import pLimit from "p-limit";
import { AppError } from "@/lib/core/app-error";
import { givingWay } from "../giving-way";
import { packageFile } from "../package-files";
import { singleton } from "../singleton";
import type { Bytes, RawRecord } from "./read-records";

export interface Sheet {
  name: string;
  records: RawRecord[];
}

/** As the thread sends it, with its records in pieces of JSON: to receive them all at once would stall the server. */
export interface PackedSheet {
  name: string;
  pieces: string[];
}

/** Of the file, and of what it unpacks to. */
const maxMegabytes = 100;
const maxBytes = maxMegabytes * 1024 * 1024;
const maxHeapMegabytes = 512;
const maxSeconds = 120;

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
  const oneAtATime = singleton("workbook-reader", () => pLimit(1));
  const sheets = await oneAtATime(() => readSheets(bytes));
  return Promise.all(sheets.filter(({ pieces }) => pieces.length > 0).map(unpack));
}

async function unpack({ name, pieces }: PackedSheet): Promise<Sheet> {
  const records: RawRecord[] = [];
  for await (const piece of givingWay(pieces)) records.push(...JSON.parse(piece));
  return { name, records };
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

/**
 * The reader is synchronous, and fills in every cell up to the furthest one, however small the file. In a
 * thread it can neither stall the server nor take its memory.
 */
async function readSheets(bytes: Uint8Array): Promise<PackedSheet[]> {
  const thread = new Worker(packageFile("lib", "platform", "spreadsheet", "workbook-thread.mjs"), {
    execArgv: [],
    workerData: bytes,
    resourceLimits: { maxOldGenerationSizeMb: maxHeapMegabytes },
  });
  try {
    const [sheets] = await once(thread, "message", { signal: AbortSignal.timeout(maxSeconds * 1000) });
    return sheets;
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code?.endsWith("MODULE_NOT_FOUND")) throw cause;
    throw code === "ERR_WORKER_OUT_OF_MEMORY" || code === "ABORT_ERR"
      ? tooLarge()
      : unreadableWorkbook(cause);
  } finally {
    await thread.terminate();
  }
}

const tooLarge = () => new AppError("too_large", "table_workbook", { params: { maxMegabytes } });

export const unreadableWorkbook = (cause?: unknown) =>
  new AppError("invalid_input", "table_workbook", { cause });
