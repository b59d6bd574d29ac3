import { exportAccount } from "@/lib/accounts/export-account";
import { appContext } from "@/lib/app-context";
import { acceptedLanguage, fallbackLanguage } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { writeJson } from "@/lib/platform/write-json";
import { download, refuseDownload } from "@/lib/web/download";
import { currentActor } from "@/lib/web/session";

export async function GET(request: Request) {
  try {
    const data = await exportAccount(appContext(), { actor: await currentActor() });
    return download("oprit.json", writeJson(data));
  } catch (error) {
    const language = acceptedLanguage(request.headers.get("accept-language")) ?? fallbackLanguage;
    const path = pagePath(language, "/account");
    return refuseDownload(error, request, language, { path, explains: ["forbidden"] });
  }
}
