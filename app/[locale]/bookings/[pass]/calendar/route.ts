import { getLocale } from "next-intl/server";
import { getCalendarFile } from "@/lib/bookings/pass/calendar-file";
import { appContext } from "@/lib/context/app-context";
import { problemResponse } from "@/lib/web/api";

export async function GET(_: Request, { params }: { params: Promise<{ pass: string }> }) {
  const [{ pass }, language] = await Promise.all([params, getLocale()]);
  try {
    const { filename, contentType, content } = await getCalendarFile(appContext(), { pass });
    return new Response(content, {
      headers: {
        "content-type": contentType,
        "content-disposition": `attachment; filename="${filename}"`,
        "cache-control": "private, no-store",
      },
    });
  } catch (error) {
    return problemResponse(error, language);
  }
}
