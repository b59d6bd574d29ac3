import type { IncomingMessage, ServerResponse } from "node:http";
import { acceptedLanguage, fallbackLanguage, type Language, languageOf } from "@/lib/core/language";
import { html } from "@/lib/mail/html";
import { translator } from "@/lib/platform/translator";
import { problemResponse } from "@/lib/web/api";

/** Answers without Next, in the caller's language and form. */
export async function refuseRequest(
  error: unknown,
  url: URL | null,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const isPerson = request.headers.accept?.startsWith("text/html");
  const asked = isPerson ? url?.pathname.split("/")[1] : url?.searchParams.get("language");
  const language =
    languageOf(asked) ?? acceptedLanguage(request.headers["accept-language"]) ?? fallbackLanguage;
  const problem = problemResponse(error, language);
  const isMcp = /^\/mcp(\/|$)/.test(url?.pathname ?? "");
  const [type, body] = inCallersForm(await problem.json(), language, { isMcp, isPerson });
  problem.headers.set("content-type", type);
  response.writeHead(problem.status, Object.fromEntries(problem.headers)).end(body);
  // The rest is thrown away: hanging up on a client that is still sending would lose the answer.
  request.resume();
}

/** JSON-RPC for an MCP client, a page that needs no other file for a person, and else a problem document. */
function inCallersForm(
  problem: { code: string; detail: string },
  language: Language,
  { isMcp, isPerson }: { isMcp: boolean; isPerson?: boolean },
): [type: string, body: string] {
  if (isMcp) {
    const error = { code: -32000, message: `${problem.code}: ${problem.detail}` };
    return ["application/json", JSON.stringify({ jsonrpc: "2.0", id: null, error })];
  }
  if (isPerson) return ["text/html; charset=utf-8", page(language, problem.detail)];
  return ["application/problem+json", JSON.stringify(problem)];
}

function page(language: Language, sentence: string): string {
  return html`<!doctype html>
<html lang="${language}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Oprit</title>
<main style="font: 1.125rem/1.5 system-ui, sans-serif; max-width: 28rem; margin: 20vh auto; padding: 0 1.5rem">
<h1>Oprit</h1>
<p>${sentence}</p>
<p><a href="">${translator(language)("ui.failure.retry")}</a></p>
</main>
</html>`.markup;
}
