import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { AppError } from "@/lib/core/app-error";
import { singleton } from "@/lib/platform/singleton";
import { maxPhotoBytes, maxPhotoMegabytes, maxWaitingBytes } from "./photo-limits";

export type PhotoSource = Uint8Array | AsyncIterable<Uint8Array>;

export const photoTooLarge = () =>
  new AppError("too_large", "photo", { field: "photo", params: { maxMb: maxPhotoMegabytes } });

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
