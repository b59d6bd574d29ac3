import { appContext } from "@/lib/app-context";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { exportStatement } from "@/lib/payouts/earnings/yearly-statement";
import { download, refuseDownload } from "@/lib/web/download";
import { currentActor } from "@/lib/web/session";

export async function GET(request: Request, { params }: { params: Promise<{ locale: string }> }) {
  const language = languageOf((await params).locale) ?? fallbackLanguage;
  const year = new URL(request.url).searchParams.get("year");
  try {
    const actor = await currentActor();
    const { filename, content } = await exportStatement(appContext(), { actor, year, language });
    return download(filename, content);
  } catch (error) {
    const path = pagePath(language, "/owner/earnings");
    return refuseDownload(error, request, language, { path, explains: ["forbidden"] });
  }
}
