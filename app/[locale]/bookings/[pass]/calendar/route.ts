import { getLocale } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import { getCalendarFile } from "@/lib/bookings/pass/calendar-file";
import { passPath } from "@/lib/core/links";
import { download, refuseDownload } from "@/lib/web/download";

export async function GET(request: Request, { params }: { params: Promise<{ pass: string }> }) {
  const [{ pass }, language] = await Promise.all([params, getLocale()]);
  try {
    const { filename, content } = await getCalendarFile(appContext(), { pass, language });
    return download(filename, content);
  } catch (error) {
    const path = passPath(language, encodeURIComponent(pass));
    return refuseDownload(error, request, language, { path, explains: ["not_found"] });
  }
}
