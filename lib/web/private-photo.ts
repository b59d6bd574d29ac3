import { openAsBlob } from "node:fs";
import pLimit from "p-limit";
import { AppError } from "@/lib/core/app-error";
import { acceptedLanguage, fallbackLanguage } from "@/lib/core/language";
import { receivePhoto } from "@/lib/listings/photos/resize-photo";
import { singleton } from "@/lib/platform/singleton";
import { problemResponse } from "./api";

/** For its reader alone: no cache keeps it, and no other site can show it. */
export async function privatePhotoResponse(request: Request, read: Promise<Uint8Array>): Promise<Response> {
  const headers = {
    "content-type": "image/webp",
    "cache-control": "private, no-store",
    "cross-origin-resource-policy": "same-origin",
    "x-robots-tag": "noindex",
  };
  try {
    return new Response(new Uint8Array(await read), { headers });
  } catch (error) {
    return problemResponse(
      error,
      acceptedLanguage(request.headers.get("accept-language")) ?? fallbackLanguage,
    );
  }
}

/** The file in a form's field `photo`, read only when asked for. Forms wait on disk, and are in memory one at a time. */
export async function* photoInForm(request: Request): AsyncIterable<Uint8Array> {
  const headers = { "content-type": request.headers.get("content-type") ?? "" };
  async function unpack(file: string) {
    const form = await new Response(await openAsBlob(file), { headers }).formData().catch(() => undefined);
    const photo = form?.get("photo");
    if (!(photo instanceof Blob)) throw new AppError("invalid_input", "photo_damaged", { field: "photo" });
    return photo.bytes();
  }
  const oneAtATime = singleton("photo-forms", () => pLimit(1));
  yield await receivePhoto(request.body ?? new Uint8Array(), (file) => oneAtATime(unpack, file));
}
