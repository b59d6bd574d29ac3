import { extname } from "node:path";
import { Readable } from "node:stream";
import { getLocale } from "next-intl/server";
import { type ErrorCode, isAppError } from "@/lib/core/app-error";
import type { Language } from "@/lib/core/language";
import type { ListingFormat } from "@/lib/owners/spreadsheet/export-listings";
import { problemResponse } from "./api";
import { plainPage } from "./plain-page";

const contentTypes: Record<string, string> = {
  ".csv": "text/csv; charset=utf-8",
  ".ics": "text/calendar; charset=utf-8",
  ".json": "application/json; charset=utf-8",
  ".pdf": "application/pdf",
  ".xml": "application/xml; charset=utf-8",
  ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  ".zip": "application/zip",
};

type Content = string | AsyncIterable<string | Buffer> | Buffer[];

/** It is read only as fast as the client takes it. */
export const streamOf = (content: Content) =>
  Readable.toWeb(Readable.from(content, { objectMode: false })) as ReadableStream;

/** A file to save, of the type that its name says. */
export function download(filename: string, content: Content): Response {
  return new Response(streamOf(content), {
    headers: {
      "content-type": contentTypes[extname(filename)] ?? "application/octet-stream",
      "content-disposition": `attachment; filename="${filename}"`,
      "cache-control": "private, no-store",
    },
  });
}

/** A workbook for `?format=xlsx`, and otherwise a CSV file for a spreadsheet set to Belgium. */
export async function listingDownload(
  request: Request,
  name: string,
  write: (format: ListingFormat) => Promise<Content>,
): Promise<Response> {
  const isWorkbook = new URL(request.url).searchParams.get("format") === "xlsx";
  try {
    return download(`${name}.${isWorkbook ? "xlsx" : "csv"}`, await write(isWorkbook ? "xlsx" : "belgian"));
  } catch (error) {
    return problemResponse(error, await getLocale());
  }
}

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
