import { exportAccount } from "@/lib/accounts/export-account";
import { appContext } from "@/lib/context/app-context";
import { acceptedLanguage, fallbackLanguage } from "@/lib/core/language";
import { problemResponse } from "@/lib/web/api";
import { currentActor } from "@/lib/web/session";

export async function GET(request: Request) {
  try {
    const data = await exportAccount(appContext(), await currentActor());
    return new Response(JSON.stringify(data, null, 2), {
      headers: {
        "content-type": "application/json; charset=utf-8",
        "content-disposition": 'attachment; filename="oprit.json"',
        "cache-control": "no-store",
      },
    });
  } catch (error) {
    return problemResponse(
      error,
      acceptedLanguage(request.headers.get("accept-language")) ?? fallbackLanguage,
    );
  }
}
