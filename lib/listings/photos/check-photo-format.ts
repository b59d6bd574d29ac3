import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { fileTypeFromFile } from "file-type";
import { AppError } from "@/lib/core/app-error";

const readable = new Set(["jpg", "png", "apng", "webp", "avif", "gif"]);
/** Many cameras' RAW files pass for TIFF, of which only a thumbnail could be read. */
const raw = new Set(["arw", "cr2", "cr3", "dng", "nef", "orf", "raf", "rw2", "tif"]);

/** Goes by the content, never the name, and keeps every other format away from the image decoders. */
export async function checkPhotoFormat(file: string): Promise<void> {
  const type = await fileTypeFromFile(file);
  if (type && readable.has(type.ext)) return;
  const isSvg = (await text(createReadStream(file, { end: 1024 }))).includes("<svg");
  const format = isSvg ? "svg" : type?.ext;
  if (!format) throw new AppError("invalid_input", "photo_damaged", { field: "photo" });
  const details = { field: "photo", params: { format: format.toUpperCase() } };
  if (format === "heic") throw new AppError("invalid_input", "photo_heic", details);
  if (raw.has(format)) throw new AppError("invalid_input", "photo_raw", details);
  if (type?.mime.startsWith("video/")) throw new AppError("invalid_input", "photo_video", details);
  throw new AppError("invalid_input", "photo_format", details);
}
