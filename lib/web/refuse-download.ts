import { type ErrorCode, isAppError } from "@/lib/core/app-error";
import type { Language } from "@/lib/core/language";
import { problemResponse } from "./api";
import { plainPage } from "./plain-page";

interface OfferingPage {
  path: string;
  /** The errors that this page runs into too, and deals with better than a sentence could. */
  explains: ErrorCode[];
}

/** A program gets a problem document. A person gets the page that offers the download, or else the sentence. */
export async function refuseDownload(
  error: unknown,
  request: Request,
  language: Language,
  page: OfferingPage,
): Promise<Response> {
  const problem = problemResponse(error, language);
  if (!request.headers.get("accept")?.startsWith("text/html")) return problem;
  if (page.explains.some((code) => isAppError(error, code)))
    return new Response(null, { status: 303, headers: { location: page.path, "cache-control": "no-store" } });
  problem.headers.set("content-type", "text/html; charset=utf-8");
  return new Response(plainPage(language, (await problem.json()).detail), problem);
}
