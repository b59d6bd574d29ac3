import { z } from "zod";
import { text } from "@/lib/core/input";
import { languageOf } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import type { Platform } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { clientAuthMethods, consentPath } from "./metadata";
import { askOAuthServer } from "./oauth-server";

export const registrations: RateRule = {
  name: "oauth-register",
  limit: 30,
  windowSeconds: 3600,
  shared: true,
};
export const authorizations: RateRule = { name: "oauth-authorize", limit: 60, windowSeconds: 60 };
export const tokenRequests: RateRule = { name: "oauth-token", limit: 120, windowSeconds: 60, shared: true };

/** Anyone may register, so all else is dropped, such as addresses that the server would go and fetch. */
const clientMetadata = z.object({
  client_name: text(100).optional(),
  redirect_uris: z.array(text(500)).min(1).max(10),
  token_endpoint_auth_method: z.enum(clientAuthMethods).optional(),
  application_type: z.enum(["web", "native"]).optional(),
});

interface Caller {
  address: string;
}

/** RFC 7591. A registered client can do nothing until a member of staff lets it in. */
export async function registerClient(context: Platform, request: Request, caller: Caller): Promise<Response> {
  await limitRate(context, registrations, caller.address);
  const { data, error } = clientMetadata.safeParse(await request.json().catch(() => undefined));
  if (error)
    return Response.json(
      { error: "invalid_client_metadata", error_description: z.prettifyError(error) },
      { status: 400 },
    );
  return askOAuthServer(context, "register", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ...data, grant_types: ["authorization_code", "refresh_token"] }),
  });
}

/** Leads to the consent page, which judges the request. ChatGPT names its user's language in `ui_locales`. */
export async function startAuthorization(
  context: Platform,
  request: Request,
  caller: Caller,
): Promise<Response> {
  await limitRate(context, authorizations, caller.address);
  const { search, searchParams } = new URL(request.url);
  const language = searchParams.get("ui_locales")?.split(" ").map(languageOf).find(Boolean);
  return Response.redirect(context.settings.PUBLIC_URL + pagePath(language, consentPath) + search);
}

/** Trades a code or a refresh token for tokens, or revokes one. */
export async function answerTokenRequest(
  context: Platform,
  endpoint: "token" | "revoke",
  request: Request,
  caller: Caller,
): Promise<Response> {
  await limitRate(context, tokenRequests, caller.address);
  return askOAuthServer(context, endpoint, {
    method: "POST",
    headers: [...request.headers].filter(([name]) => ["content-type", "authorization"].includes(name)),
    body: await request.text(),
  });
}
