import { appContext } from "@/lib/app-context";
import { exportListings } from "@/lib/owners/spreadsheet/export-listings";
import { listingDownload } from "@/lib/web/download";
import { requireUser } from "@/lib/web/session";

export async function GET(request: Request) {
  const actor = await requireUser("/owner/spreadsheet");
  return listingDownload(request, "oprit-spots", (format) => exportListings(appContext(), { actor, format }));
}
