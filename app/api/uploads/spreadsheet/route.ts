import { appContext } from "@/lib/app-context";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import { uploadListings } from "@/lib/owners/spreadsheet/import-listings";
import { problemResponse } from "@/lib/web/api";
import { requireOwnOrigin } from "@/lib/web/own-origin";
import { currentActor } from "@/lib/web/session";

/** The body is the file, and the query holds the options. */
export async function POST(request: Request) {
  const query = Object.fromEntries(new URL(request.url).searchParams);
  try {
    requireOwnOrigin(request);
    const report = await uploadListings(appContext(), {
      ...query,
      actor: await currentActor(),
      file: request.body ?? [],
      size: Number(request.headers.get("content-length")),
    });
    return Response.json(report);
  } catch (error) {
    return problemResponse(error, languageOf(query.language) ?? fallbackLanguage);
  }
}
