import { getLocale } from "next-intl/server";
import { appContext } from "@/lib/app-context";
import { invoicesPath } from "@/lib/core/links";
import { getDocumentFile } from "@/lib/invoices/booking-documents";
import { download, refuseDownload } from "@/lib/web/download";

export async function GET(
  request: Request,
  { params }: { params: Promise<{ pass: string; id: string; format: string }> },
) {
  const [asked, language] = await Promise.all([params, getLocale()]);
  try {
    const { filename, content } = await getDocumentFile(appContext(), asked);
    return download(filename, [content]);
  } catch (error) {
    const path = invoicesPath(language, encodeURIComponent(asked.pass));
    return refuseDownload(error, request, language, { path, explains: ["not_found"] });
  }
}
