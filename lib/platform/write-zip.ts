import { pipeline } from "node:stream";
import { promisify } from "node:util";
import { crc32, createDeflateRaw, deflateRaw } from "node:zlib";
import type { Day } from "@/lib/core/brussels-time";

export interface ZipEntry {
  path: string;
  /** Under 4 GB. The archive itself has no limit. */
  content: Buffer | AsyncIterable<string>;
}

const [max16, max32] = [0xffff, 0xffff_ffff];
const zip64Version = 45;
/** Sizes follow the data, and names are UTF-8. */
const flags = 0x0808;
const deflated = 8;

/**
 * A ZIP file, piece by piece. It asks for an entry only when the reader wants more, and gives the same bytes for the
 * same entries. It is our own because fflate writes no ZIP64, and yazl walks all earlier entries for each new one.
 */
export async function* writeZip(
  entries: Iterable<ZipEntry> | AsyncIterable<ZipEntry>,
  day: Day,
): AsyncGenerator<Buffer> {
  const directory: Buffer[] = [];
  let offset = 0;
  for await (const { path, content } of entries) {
    const name = Buffer.from(path);
    const isFar = offset >= max32;
    const traits = u16(isFar ? zip64Version : 20, flags, deflated, 12 << 11, dosDate(day));
    const header = join(u32(0x04034b50), traits, u32(0, 0, 0), u16(name.length, 0), name);
    yield header;
    const seen = { crc: 0, size: 0 };
    let packed = 0;
    for await (const piece of compress(content, seen)) {
      packed += piece.length;
      yield piece;
    }
    const sizes = u32(seen.crc, packed, seen.size);
    const trailer = join(u32(0x08074b50), sizes);
    yield trailer;

    const extra = isFar ? join(u16(1, 8), u64(offset)) : join();
    directory.push(
      join(
        ...[u32(0x02014b50), u16(zip64Version), traits, sizes, u16(name.length, extra.length, 0, 0, 0)],
        ...[u32(0, Math.min(offset, max32)), name, extra],
      ),
    );
    offset += header.length + packed + trailer.length;
  }
  for (let first = 0; first < directory.length; first += 500)
    yield join(...directory.slice(first, first + 500));
  yield endOf(directory, offset);
}

function endOf(directory: Buffer[], start: number): Buffer {
  const count = directory.length;
  const size = directory.reduce((total, record) => total + record.length, 0);
  const short = Math.min(count, max16);
  const end = join(u32(0x06054b50), u16(0, 0, short, short), u32(size, Math.min(start, max32)), u16(0));
  if (count < max16 && start < max32) return end;
  return join(
    ...[u32(0x06064b50), u64(44), u16(zip64Version, zip64Version), u32(0, 0), u64(count, count, size, start)],
    ...[u32(0x07064b50, 0), u64(start + size), u32(1)],
    end,
  );
}

async function* compress(
  content: ZipEntry["content"],
  seen: { crc: number; size: number },
): AsyncGenerator<Buffer> {
  const count = (piece: Buffer) => {
    seen.crc = crc32(piece, seen.crc);
    seen.size += piece.length;
    return piece;
  };
  // Off the main thread, which also lets other requests in between two entries.
  if (Buffer.isBuffer(content)) return yield await promisify(deflateRaw)(count(content));

  async function* inLargePieces(texts: AsyncIterable<string>) {
    let gathered = "";
    for await (const text of texts) {
      gathered += text;
      if (gathered.length < 65_536) continue;
      yield count(Buffer.from(gathered));
      gathered = "";
    }
    yield count(Buffer.from(gathered));
  }
  // A failure destroys the last stream, and so reaches the reader.
  yield* pipeline(inLargePieces(content), createDeflateRaw(), () => {});
}

const dosDate = (day: Day) =>
  ((Math.min(Number(day.slice(0, 4)), 2107) - 1980) << 9) |
  (Number(day.slice(5, 7)) << 5) |
  Number(day.slice(8));

const littleEndian =
  (bytes: number, write: (buffer: Buffer, value: number, at: number) => void) =>
  (...values: number[]) => {
    const buffer = Buffer.allocUnsafe(bytes * values.length);
    for (const [index, value] of values.entries()) write(buffer, value, index * bytes);
    return buffer;
  };
const u16 = littleEndian(2, (buffer, value, at) => buffer.writeUInt16LE(value, at));
const u32 = littleEndian(4, (buffer, value, at) => buffer.writeUInt32LE(value, at));
const u64 = littleEndian(8, (buffer, value, at) => buffer.writeBigUInt64LE(BigInt(value), at));

/** Into memory of its own: a slice of Node's shared pool would keep that whole pool alive. */
function join(...parts: Buffer[]): Buffer {
  const whole = Buffer.alloc(parts.reduce((total, part) => total + part.length, 0));
  parts.reduce((at, part) => at + part.copy(whole, at), 0);
  return whole;
}
