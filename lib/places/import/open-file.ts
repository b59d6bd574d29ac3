import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { OperatorError } from "@/lib/platform/operator-error";

export type OnProgress = (done: number, total: number) => void;

/** A file's bytes. Of a `.zip`, those of the table in it, since that is how the publishers pack theirs. */
export async function* openFile(path: string, onRead: OnProgress): AsyncGenerator<Uint8Array> {
  if (/\.zip$/i.test(path)) return yield* unzipTable(path, onRead);
  const { size } = await stat(path);
  const stream = createReadStream(path);
  for await (const chunk of stream) {
    onRead(stream.bytesRead, size);
    yield chunk;
  }
}

async function* unzipTable(path: string, onRead: OnProgress): AsyncGenerator<Uint8Array> {
  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(path, { autoClose: false });
    const table = await onlyTable(zip);
    let [size, checksum] = [0, 0];
    for await (const chunk of await zip.openReadStreamPromise(table)) {
      size += chunk.length;
      checksum = crc32(chunk, checksum);
      onRead(size, table.uncompressedSize);
      yield chunk;
    }
    // The library checks only the size, and a damaged digit would move a house.
    if (checksum !== table.crc32) throw new Error("The checksum differs");
  } catch (cause) {
    if (cause instanceof OperatorError || (cause as NodeJS.ErrnoException).syscall) throw cause;
    throw new OperatorError("This is not a zip file, or it is damaged or cut short.", { cause });
  } finally {
    zip?.close();
  }
}

async function onlyTable(zip: yauzl.ZipFile): Promise<yauzl.Entry> {
  const tables: yauzl.Entry[] = [];
  // Not GeoNames' readme, nor the hidden copies that macOS adds.
  for await (const entry of zip.eachEntry())
    if (/(^|\/)(?!readme|licen[cs]e|\.)[^/]+\.(csv|txt)$/i.test(entry.fileName)) tables.push(entry);
  const [table] = tables;
  if (table && tables.length === 1) return table;
  throw new OperatorError(`This zip file must hold one CSV or text file, and holds ${tables.length}.`);
}
