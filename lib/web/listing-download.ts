import { getLocale } from "next-intl/server";
import type { ListingFormat } from "@/lib/owners/spreadsheet/export-listings";
import { problemResponse } from "./api";
import { download } from "./download";

/** A workbook for `?format=xlsx`, and otherwise a CSV file for a spreadsheet set to Belgium. */
export async function listingDownload(
  request: Request,
  name: string,
  write: (format: ListingFormat) => Promise<Parameters<typeof download>[1]>,
): Promise<Response> {
  const isWorkbook = new URL(request.url).searchParams.get("format") === "xlsx";
  try {
    return download(`${name}.${isWorkbook ? "xlsx" : "csv"}`, await write(isWorkbook ? "xlsx" : "belgian"));
  } catch (error) {
    return problemResponse(error, await getLocale());
  }
}
