import { pipeline, Readable, Writable } from "node:stream";
import ZipStream from "zip-stream";
import type { Day } from "@/lib/core/brussels-time";

export interface ZipEntry {
  path: string;
  content: Buffer | AsyncIterable<string>;
}

/**
 * A ZIP file, piece by piece. It asks for entries only as the reader wants more, and gives the same bytes for the
 * same entries. Not with fflate, which writes no ZIP64, or yazl, which walks all earlier entries for each new one.
 */
export async function* writeZip(
  entries: Iterable<ZipEntry> | AsyncIterable<ZipEntry>,
  day: Day,
): AsyncGenerator<Buffer> {
  const zip = new ZipStream({ zlib: { level: 6 } });
  const date = new Date(`${day}T12:00Z`);
  const adder = new Writable({
    objectMode: true,
    highWaterMark: 1,
    write({ path, content }: ZipEntry, _encoding, done) {
      const source = Buffer.isBuffer(content) ? content : Readable.from(inLargePieces(content));
      zip.entry(source, { name: path, date }, done);
    },
  });
  pipeline(entries, adder, (error) => (error ? zip.destroy(error) : zip.finalize()));
  try {
    yield* zip;
  } finally {
    adder.destroy();
  }
}

/** Each piece costs a trip to zlib's thread, which is too much for a line. */
async function* inLargePieces(texts: AsyncIterable<string>): AsyncGenerator<Buffer> {
  let gathered = "";
  for await (const text of texts) {
    gathered += text;
    if (gathered.length < 65_536) continue;
    yield Buffer.from(gathered);
    gathered = "";
  }
  yield Buffer.from(gathered);
}
