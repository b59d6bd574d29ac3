import { appContext } from "@/lib/app-context";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import { dac7Path, pagePath } from "@/lib/core/links";
import { downloadDac7 } from "@/lib/staff/finance/dac7-report";
import { download, refuseDownload } from "@/lib/web/download";
import { currentActor } from "@/lib/web/session";

export async function GET(
  request: Request,
  { params }: { params: Promise<{ locale: string; year: string }> },
) {
  const { locale, year } = await params;
  const { kind, message_id } = Object.fromEntries(new URL(request.url).searchParams);
  try {
    const actor = await currentActor();
    const { filename, content } = await downloadDac7(appContext(), { actor, year, kind, message_id });
    return download(filename, content);
  } catch (error) {
    const language = languageOf(locale) ?? fallbackLanguage;
    const path = pagePath(language, dac7Path(year));
    return refuseDownload(error, request, language, { path, explains: ["forbidden"] });
  }
}
