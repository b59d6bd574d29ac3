import { appContext } from "@/lib/app-context";
import { fallbackLanguage } from "@/lib/core/language";
import { getFeed } from "@/lib/owners/calendar/calendar-feed";
import { problemResponse } from "@/lib/web/api";
import { streamOf } from "@/lib/web/download";

export async function GET(_: Request, { params }: { params: Promise<{ file: string }> }) {
  try {
    return new Response(streamOf(await getFeed(appContext(), await params)), {
      headers: {
        "content-type": "text/calendar; charset=utf-8",
        "cache-control": "private, no-store",
        "x-robots-tag": "noindex",
      },
    });
  } catch (error) {
    return problemResponse(error, fallbackLanguage);
  }
}
