import { appContext } from "@/lib/context/app-context";
import { acceptedLanguage, fallbackLanguage } from "@/lib/core/language";
import { isRefusal, Refusal } from "@/lib/core/refusal";
import { addPhoto } from "@/lib/owners/listing/change-photos";
import { maxPhotoBytes, maxPhotoMegabytes } from "@/lib/photos/photo-limits";
import { problemResponse, readBody } from "@/lib/web/api";
import { requireOwnOrigin } from "@/lib/web/own-origin";
import { currentActor } from "@/lib/web/session";

/** The body is the file. */
export async function POST(request: Request, route: { params: Promise<{ id: string }> }) {
  async function read() {
    try {
      return new Uint8Array(await (await readBody(request, maxPhotoBytes)).arrayBuffer());
    } catch (error) {
      if (!isRefusal(error, "too_large")) throw error;
      throw new Refusal("too_large", "photo", { params: { maxMb: maxPhotoMegabytes } });
    }
  }
  try {
    requireOwnOrigin(request);
    const key = await addPhoto(appContext(), await currentActor(), { ...(await route.params), read });
    return Response.json({ key }, { status: 201 });
  } catch (error) {
    return problemResponse(
      error,
      acceptedLanguage(request.headers.get("accept-language")) ?? fallbackLanguage,
    );
  }
}
