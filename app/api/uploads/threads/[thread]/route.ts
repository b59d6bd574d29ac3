import { appContext } from "@/lib/app-context";
import { sendMessage } from "@/lib/bookings/messages/send-message";
import { accessBy, threadPath } from "@/lib/bookings/messages/thread-access";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import { problemResponse } from "@/lib/web/api";
import { requireOwnOrigin } from "@/lib/web/own-origin";
import { plainPage } from "@/lib/web/plain-page";
import { photoInForm } from "@/lib/web/private-photo";
import { currentActor } from "@/lib/web/session";

/** Takes a form with a photo, which is too large for a server action. Without JavaScript the answer is a page. */
export async function POST(request: Request, route: { params: Promise<{ thread: string }> }) {
  const query = new URL(request.url).searchParams;
  const language = languageOf(query.get("language")) ?? fallbackLanguage;
  const isPerson = request.headers.get("accept")?.startsWith("text/html");
  const access = accessBy((await route.params).thread, await currentActor());
  try {
    requireOwnOrigin(request);
    await sendMessage(appContext(), { ...access, key: query.get("key"), photo: photoInForm(request) });
    if (!isPerson) return Response.json({}, { status: 201 });
    return new Response(null, { status: 303, headers: { location: threadPath(language, access) } });
  } catch (error) {
    const problem = problemResponse(error, language);
    if (!isPerson) return problem;
    const headers = { "content-type": "text/html; charset=utf-8" };
    return new Response(plainPage(language, (await problem.json()).detail, threadPath(language, access)), {
      status: problem.status,
      headers,
    });
  }
}
