import { appContext } from "@/lib/app-context";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import { documentsPath, pagePath } from "@/lib/core/links";
import { openDocument } from "@/lib/staff/finance/documents";
import { download, refuseDownload } from "@/lib/web/download";
import { currentActor } from "@/lib/web/session";

type Params = Promise<{ locale: string; id: string; format: string }>;

export async function GET(request: Request, { params }: { params: Params }) {
  const { locale, id, format } = await params;
  try {
    const { filename, content } = await openDocument(appContext(), {
      actor: await currentActor(),
      id,
      format,
    });
    return download(filename, [content]);
  } catch (error) {
    const language = languageOf(locale) ?? fallbackLanguage;
    const path = pagePath(language, documentsPath);
    return refuseDownload(error, request, language, { path, explains: ["forbidden"] });
  }
}
