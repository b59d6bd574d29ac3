import { getLocale } from "next-intl/server";
import { listingTemplate } from "@/lib/owners/spreadsheet/listing-template";
import { csvDownload } from "@/lib/web/csv-download";
import { requireUser } from "@/lib/web/session";

export async function GET() {
  await requireUser("/owner/spreadsheet");
  return csvDownload("oprit-template.csv", listingTemplate(await getLocale()));
}
