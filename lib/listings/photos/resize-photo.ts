import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileTypeFromFile } from "file-type";
import pLimit from "p-limit";
import { AppError } from "@/lib/core/app-error";
import { packageFile } from "@/lib/platform/package-files";
import { singleton } from "@/lib/platform/singleton";
import {
  decoderLimits,
  maxPhotoBytes,
  maxPhotoMegabytes,
  maxPhotoMegapixels,
  maxPhotoSide,
  maxWaitingBytes,
} from "./photo-limits";
import type { PhotoWidth } from "./photo-url";

const field = "photo";

/** Checks anyone's file, and gives it as WebP in each width: upright, and without metadata. */
export async function resizePhoto(source: PhotoSource, widths: readonly PhotoWidth[]): Promise<PhotoSize[]> {
  const answer = await receivePhoto(source, async (file) => {
    await checkPhotoFormat(file);
    const oneAtATime = singleton("photo-decoder", () => pLimit(1));
    return oneAtATime(runDecoder, file, widths);
  });
  if ("sizes" in answer) return answer.sizes;
  if ("damage" in answer)
    throw new AppError("invalid_input", "photo_damaged", { field, cause: answer.damage });
  if ("tooHeavy" in answer) throw new AppError("too_large", "photo_heavy", { field });
  const params = { ...answer.tooLarge, maxMegapixels: maxPhotoMegapixels, maxSide: maxPhotoSide };
  throw new AppError("too_large", "photo_pixels", { field, params });
}

export type PhotoSource = Uint8Array | AsyncIterable<Uint8Array>;

export const photoTooLarge = () =>
  new AppError("too_large", "photo", { field, params: { maxMb: maxPhotoMegabytes } });

/** Lets a photo wait on disk instead of in memory, for as long as `use` needs its file. */
export async function receivePhoto<Result>(
  source: PhotoSource,
  use: (file: string) => Promise<Result>,
  { roomBytes = maxWaitingBytes } = {},
): Promise<Result> {
  const waiting = singleton("waiting-photos", () => ({ bytes: 0 }));
  let received = 0;
  // Bytes count as they arrive, so that a stalled upload keeps nobody else out.
  async function* counted() {
    for await (const chunk of source instanceof Uint8Array ? [source] : source) {
      received += chunk.byteLength;
      waiting.bytes += chunk.byteLength;
      if (received > maxPhotoBytes) throw photoTooLarge();
      if (waiting.bytes > roomBytes)
        throw new AppError("service_unavailable", "photos_busy", { retryAfterSeconds: 60 });
      yield chunk;
    }
  }

  const folder = await mkdtemp(path.join(/* turbopackIgnore: true */ tmpdir(), "oprit-photo-"));
  try {
    const file = path.join(/* turbopackIgnore: true */ folder, "photo");
    await writeFile(file, counted());
    return await use(file);
  } finally {
    waiting.bytes -= received;
    await rm(folder, { recursive: true });
  }
}

const readable = new Set(["jpg", "png", "apng", "webp", "avif", "gif"]);
/** Many cameras' RAW files pass for TIFF, of which only a thumbnail could be read. */
const raw = new Set(["arw", "cr2", "cr3", "dng", "nef", "orf", "raf", "rw2", "tif"]);

/** Goes by the content, never the name, and keeps every other format away from the image decoders. */
async function checkPhotoFormat(file: string): Promise<void> {
  const type = await fileTypeFromFile(file);
  if (type && readable.has(type.ext)) return;
  const isSvg = (await text(createReadStream(file, { end: 1024 }))).includes("<svg");
  const format = isSvg ? "svg" : type?.ext;
  if (!format) throw new AppError("invalid_input", "photo_damaged", { field });
  const details = { field, params: { format: format.toUpperCase() } };
  if (format === "heic") throw new AppError("invalid_input", "photo_heic", details);
  if (raw.has(format)) throw new AppError("invalid_input", "photo_raw", details);
  if (type?.mime.startsWith("video/")) throw new AppError("invalid_input", "photo_video", details);
  throw new AppError("invalid_input", "photo_format", details);
}

export interface DecoderJob {
  file: string;
  widths: readonly PhotoWidth[];
  maxPixels: number;
  maxSide: number;
  maxMemoryBytes: number;
  maxCpuSeconds: number;
}

interface PhotoSize {
  width: PhotoWidth;
  webp: Uint8Array;
}

export type DecoderAnswer =
  | { sizes: PhotoSize[] }
  | { tooLarge: { width: number; height: number } }
  | { damage: string }
  | { tooHeavy: true };

/**
 * Each photo gets a process of its own: that can be stopped at a limit, and returns all its memory,
 * which the allocator of a long-lived process does not.
 */
async function runDecoder(file: string, widths: readonly PhotoWidth[]): Promise<DecoderAnswer> {
  const job: DecoderJob = {
    file,
    widths,
    maxPixels: maxPhotoMegapixels * 1e6,
    maxSide: maxPhotoSide,
    maxMemoryBytes: decoderLimits.megabytes * 1e6,
    maxCpuSeconds: decoderLimits.cpuSeconds,
  };
  const decoder = spawn(process.execPath, [packageFile("lib", "listings", "photos", "decoder.mjs")], {
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    serialization: "advanced",
    // What an operator preloads into the server would use up the decoder's memory.
    env: { ...process.env, NODE_OPTIONS: "" },
  });
  let answer: DecoderAnswer | undefined;
  decoder.once("spawn", () => decoder.send(job));
  decoder.once("message", (message: DecoderAnswer) => {
    answer = message;
    decoder.kill("SIGKILL");
  });
  const [[, signal], complaint] = await Promise.all([
    once(decoder, "close"),
    decoder.stderr && text(decoder.stderr),
  ]);
  if (answer) return answer;
  if (signal === "SIGKILL") return { tooHeavy: true };
  throw new Error(`The photo decoder failed: ${complaint || signal}`);
}
