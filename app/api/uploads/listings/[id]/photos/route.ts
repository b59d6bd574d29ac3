import { appContext } from "@/lib/app-context";
import { acceptedLanguage, fallbackLanguage } from "@/lib/core/language";
import { maxPhotoBytes } from "@/lib/listings/photos/photo-limits";
import { photoTooLarge } from "@/lib/listings/photos/resize-photo";
import { addPhoto } from "@/lib/owners/listing/change-photos";
import { problemResponse } from "@/lib/web/api";
import { requireOwnOrigin } from "@/lib/web/own-origin";
import { currentActor } from "@/lib/web/session";

/** The body is the file. */
export async function POST(request: Request, route: { params: Promise<{ id: string }> }) {
  async function read() {
    if (Number(request.headers.get("content-length")) > maxPhotoBytes) throw photoTooLarge();
    return request.body ?? new Uint8Array();
  }
  try {
    requireOwnOrigin(request);
    const key = await addPhoto(appContext(), { ...(await route.params), read, actor: await currentActor() });
    return Response.json({ key }, { status: 201 });
  } catch (error) {
    return problemResponse(
      error,
      acceptedLanguage(request.headers.get("accept-language")) ?? fallbackLanguage,
    );
  }
}
