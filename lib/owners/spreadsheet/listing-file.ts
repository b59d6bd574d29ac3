import { setImmediate as nextTurn } from "node:timers/promises";
import { AppError } from "@/lib/core/app-error";
import { listingFields } from "@/lib/listings/listing";
import type { Bytes } from "@/lib/platform/spreadsheet/read-records";
import { readTable, type Table } from "@/lib/platform/spreadsheet/read-table";

export const importLimits = { maxRows: 200_000, maxMegabytes: 100 };

const maxBytes = importLimits.maxMegabytes * 1024 * 1024;
const sliceBytes = 64 * 1024;

export interface ListingFile {
  rowCount: number;
  table: Table;
}

/**
 * Takes in the whole file and holds it to the limits before the database is touched, so a slow
 * upload never keeps a transaction open. Of a CSV file only the bytes are kept: rows take many times their size.
 */
export async function receiveListingFile(source: Bytes, declaredSize = 0): Promise<ListingFile> {
  const tooLarge = new AppError("too_large", "listing_bytes", { params: importLimits });
  if (declaredSize > maxBytes) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge;
    chunks.push(chunk);
  }
  const open = () => readTable(inSlices(chunks), { knownColumns: listingFields });
  const first = await open();
  const rowCount = first.workbook?.rowCount ?? (await countRows(first));
  if (rowCount > importLimits.maxRows)
    throw new AppError("too_large", "listing_rows", { params: importLimits });
  return { rowCount, table: first.workbook ? first : await open() };
}

/** Stops at the first row too many. */
async function countRows({ rows }: Table): Promise<number> {
  let count = 0;
  for await (const _row of rows) if (++count > importLimits.maxRows) break;
  return count;
}

/** Lets the server answer other requests in between. */
async function* inSlices(chunks: Uint8Array[]): AsyncGenerator<Uint8Array> {
  for (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += sliceBytes) {
      await nextTurn();
      yield chunk.subarray(start, start + sliceBytes);
    }
  }
}
