import { runningPlatform } from "@/lib/platform/context";

/** Proves to OpenAI's directory that this domain is the operator's. */
export function GET(): Response {
  const token = runningPlatform().settings.OPENAI_APPS_CHALLENGE;
  return new Response(token, { status: token ? 200 : 404 });
}
