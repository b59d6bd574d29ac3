import { eq } from "drizzle-orm";
import { z } from "zod";
import { type Role, roles } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { text } from "@/lib/core/input";
import type { AuthContext } from "../auth";
import { refreshScope, staffResource } from "./metadata";
import { askOAuthServer, oauthServer } from "./oauth-server";
import { oauthClients } from "./tables";

/** Other parameters, such as `prompt` or `ui_locales`, change nothing: consent is asked every time. */
const authorizationQuery = z
  .object({
    response_type: text(50),
    client_id: text(100),
    redirect_uri: text(500),
    code_challenge: text(128),
    code_challenge_method: text(10),
    state: z
      .string()
      .max(1000)
      .regex(/^[\x20-\x7e]*$/),
    scope: text(200),
    resource: text(500),
  })
  .partial({ state: true, scope: true, resource: true });

export const authorizationParameters = Object.keys(authorizationQuery.shape);

/** An assistant's request for access, found to be in order. */
export interface Authorization {
  role: Role;
  clientId: string;
  /** As the client gave it. Nobody has checked it. */
  clientName: string | null;
  redirectUri: string;
  signedQuery: string;
}

const faulty = (fault: string) => new AppError("invalid_input", "authorization", { params: { fault } });

/**
 * A faulty request is refused on our own page, and not sent back: anyone can register a client, so
 * that would make us a redirector to any address.
 */
export async function readAuthorization(context: AuthContext, given: unknown): Promise<Authorization> {
  const { data: query, error } = authorizationQuery.safeParse(given);
  if (error) throw faulty(String(error.issues[0]?.path[0]));
  const role = requestedRole(context, query);
  const request = { ...query, scope: `${role} ${refreshScope}`, resource: staffResource(context, role) };
  const present = Object.entries(request).filter(([, value]) => value !== undefined);
  // Without a session, better-auth signs a request that is in order, and points to the sign-in page.
  const answer = await askOAuthServer(context, `authorize?${new URLSearchParams(present)}`);
  const location = answer.headers.get("location");
  if (!location) throw new Error(`better-auth answered ${answer.status}`);
  const { search, hash } = new URL(location, context.settings.PUBLIC_URL);
  // Whoever asks for the implicit flow is refused in the fragment.
  const searchParams = new URLSearchParams(hash.slice(1) || search);
  if (searchParams.has("error")) throw faulty(searchParams.get("error") ?? "");

  const [client] = await context.db
    .select({ name: oauthClients.name })
    .from(oauthClients)
    .where(eq(oauthClients.clientId, query.client_id));
  return {
    role,
    clientId: query.client_id,
    clientName: client?.name || null,
    redirectUri: query.redirect_uri,
    signedQuery: searchParams.toString(),
  };
}

/** A grant is for one server. Older clients name only its scope, and some ask for every scope there is. */
function requestedRole(context: AuthContext, { resource, scope }: z.output<typeof authorizationQuery>): Role {
  const scoped = roles.filter((role) => scope?.split(" ").includes(role));
  const candidates = scoped.length > 0 ? scoped : roles;
  const [role, another] = candidates.filter((each) => !resource || resource === staffResource(context, each));
  if (!role || another) throw faulty(resource ? "invalid_target" : "invalid_scope");
  return role;
}

/** Gives the client's address to go on to, with a code for the user of this session or with her no. */
export async function answerAuthorization(
  context: AuthContext,
  { signedQuery }: Authorization,
  { accept, cookie }: { accept: boolean; cookie: string },
): Promise<string> {
  const { url } = await oauthServer(context).api.oauth2Consent({
    headers: new Headers({ cookie }),
    body: { accept, oauth_query: signedQuery },
  });
  return url;
}
