import { appContext } from "@/lib/app-context";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { documentFile } from "@/lib/invoices/files/document-file";
import { findOwnDocument } from "@/lib/owners/tax/own-documents";
import { download, refuseDownload } from "@/lib/web/download";
import { currentActor } from "@/lib/web/session";

export async function GET(request: Request, { params }: { params: Promise<{ locale: string; id: string }> }) {
  const { locale, id } = await params;
  const language = languageOf(locale) ?? fallbackLanguage;
  const format = new URL(request.url).searchParams.get("format") === "ubl" ? "ubl" : "pdf";
  try {
    const document = await findOwnDocument(appContext(), { actor: await currentActor(), id });
    const { filename, content } = await documentFile(document, format);
    return download(filename, [content]);
  } catch (error) {
    const path = pagePath(language, "/owner/invoices");
    return refuseDownload(error, request, language, { path, explains: ["forbidden"] });
  }
}
