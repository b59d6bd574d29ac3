import { appContext } from "@/lib/context/app-context";
import { exportListings } from "@/lib/owners/spreadsheet/export-listings";
import { csvDownload } from "@/lib/web/csv-download";
import { requireUser } from "@/lib/web/session";

export async function GET() {
  const actor = await requireUser("/owner/spreadsheet");
  return csvDownload("oprit-spots.csv", await exportListings(appContext(), { actor, dialect: "belgian" }));
}
