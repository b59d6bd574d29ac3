import { appContext } from "@/lib/app-context";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import type { StaffContext, StaffInput } from "@/lib/staff/context";
import type { CsvFile } from "@/lib/staff/finance/export-books";
import { download, refuseDownload } from "@/lib/web/download";
import { currentActor } from "@/lib/web/session";

export function exportRoute(
  file: "ledger" | "owners" | "books",
  makeFile: (
    context: StaffContext,
    input: StaffInput,
  ) => Promise<CsvFile | { filename: string; content: AsyncIterable<Buffer> }>,
) {
  return async (request: Request, { params }: { params: Promise<{ locale: string }> }) => {
    const query = Object.fromEntries(new URL(request.url).searchParams);
    const language = languageOf((await params).locale) ?? fallbackLanguage;
    try {
      const input = { ...query, language, actor: await currentActor() };
      const made = await makeFile(appContext(), input);
      return download(made.filename, "lines" in made ? made.lines : made.content);
    } catch (error) {
      const path = pagePath(language, "/staff/exports", { ...query, file });
      return refuseDownload(error, request, language, { path, explains: ["forbidden", "invalid_input"] });
    }
  };
}
