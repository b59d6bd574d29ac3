import { appContext } from "@/lib/app-context";
import { userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { uploadPath } from "@/lib/owners/listing/steps";
import { importLimits, maxImportBytes } from "@/lib/owners/spreadsheet/import-listings";
import { uploadListings } from "@/lib/owners/spreadsheet/upload-listings";
import { maxBodyBytes, problemResponse, readBody } from "@/lib/web/api";
import { requireOwnOrigin } from "@/lib/web/own-origin";
import { plainPage } from "@/lib/web/plain-page";
import { currentActor } from "@/lib/web/session";

/** The page's script sends the file as the body, and is told where its preview is. A plain form is sent there. */
export async function POST(request: Request) {
  const query = Object.fromEntries(new URL(request.url).searchParams);
  const language = languageOf(query.language) ?? fallbackLanguage;
  const isForm = request.headers.get("content-type")?.startsWith("multipart/form-data");
  try {
    requireOwnOrigin(request);
    const actor = await currentActor();
    // A form is read whole, so not for a visitor.
    userIdOf(actor);
    const size = Number(request.headers.get("content-length"));
    const sent = isForm
      ? await fileInForm(request, size)
      : { name: query.name, file: request.body ?? [], size };
    const path = uploadPath(language, await uploadListings(appContext(), { ...sent, actor, language }));
    return isForm
      ? new Response(null, { status: 303, headers: { location: path } })
      : Response.json({ path });
  } catch (error) {
    const problem = problemResponse(error, language);
    if (!isForm) return problem;
    const page = plainPage(language, (await problem.json()).detail, pagePath(language, "/owner/spreadsheet"));
    problem.headers.set("content-type", "text/html; charset=utf-8");
    return new Response(page, problem);
  }
}

async function fileInForm(request: Request, size: number) {
  const maxBytes = maxImportBytes + maxBodyBytes;
  if (size > maxBytes) throw new AppError("too_large", "listing_bytes", { params: importLimits });
  const form = await (await readBody(request, maxBytes)).formData().catch(() => undefined);
  const file = form?.get("file");
  if (!file || typeof file === "string")
    throw new AppError("invalid_input", "missing", { params: { field: "file" } });
  return { name: file.name, file: file.stream() };
}
