import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import yauzl from "yauzl";

/** Reads the directory of a ZIP file, given as its bytes or its path. */
export async function openZip(source) {
  const zip = await promisify(Buffer.isBuffer(source) ? yauzl.fromBuffer : yauzl.open)(source, {
    autoClose: false,
  });
  const entries = [];
  zip.on("entry", (entry) => entries.push(entry));
  await once(zip, "end");
  const read = async (entry) => buffer(await promisify(zip.openReadStream).call(zip, entry));
  return { entries, read, close: () => zip.close() };
}

/** Each file's bytes by its path. */
export async function unzip(bytes) {
  const { entries, read } = await openZip(bytes);
  return Object.fromEntries(
    await Promise.all(entries.map(async (entry) => [entry.fileName, await read(entry)])),
  );
}
