import type { IncomingMessage, ServerResponse } from "node:http";
import { acceptedLanguage, fallbackLanguage, type Language, languageOf } from "@/lib/core/language";
import { problemResponse } from "@/lib/web/api";
import { plainPage } from "@/lib/web/plain-page";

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
  // Next hands a form the answer to its server action only if that is plain text.
  problem.headers.set("content-type", request.headers["next-action"] ? "text/plain" : type);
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
  if (isPerson) return ["text/html; charset=utf-8", plainPage(language, problem.detail)];
  return ["application/problem+json", JSON.stringify(problem)];
}
