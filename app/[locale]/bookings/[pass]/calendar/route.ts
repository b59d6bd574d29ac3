import { getCalendarFile } from "@/lib/bookings/pass/calendar-file";
import { appContext } from "@/lib/context/app-context";
import { orNotFound } from "@/lib/web/or-not-found";

export async function GET(_: Request, { params }: { params: Promise<{ pass: string }> }) {
  const { filename, contentType, content } = await orNotFound(getCalendarFile(appContext(), await params));
  return new Response(content, {
    headers: {
      "content-type": contentType,
      "content-disposition": `attachment; filename="${filename}"`,
      "cache-control": "private, no-store",
    },
  });
}
