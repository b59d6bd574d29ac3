import { getLocale } from "next-intl/server";
import { listingTemplate } from "@/lib/owners/spreadsheet/export-listings";
import { listingDownload } from "@/lib/web/download";
import { requireUser } from "@/lib/web/session";

export async function GET(request: Request) {
  await requireUser("/owner/spreadsheet");
  const language = await getLocale();
  return listingDownload(request, "oprit-template", (format) => listingTemplate(language, format));
}
