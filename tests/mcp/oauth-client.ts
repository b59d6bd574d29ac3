import { createHash } from "node:crypto";
import { POST as registerRoute } from "@/app/api/auth/oauth2/register/route";
import { POST as tokenRoute } from "@/app/api/auth/oauth2/token/route";
import { signIn } from "@/lib/auth/sign-in";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { answerConsent } from "@/lib/staff/connect-assistant";
import { urlOf } from "./staff";

export const redirect_uri = "https://assistant.example/callback";
const code_verifier = "v".repeat(43);

export const post = (route, body, headers = {}) =>
  route(
    new Request("https://oprit.test", {
      method: "POST",
      body,
      headers: { "x-forwarded-for": randomId(8), ...headers },
    }),
  );
export const register = (metadata = {}, headers = {}) =>
  post(
    registerRoute,
    JSON.stringify({
      client_name: "Chat",
      redirect_uris: [redirect_uri],
      token_endpoint_auth_method: "none",
      ...metadata,
    }),
    headers,
  );
const trade = async (values) => (await post(tokenRoute, new URLSearchParams(values))).json();

export async function requestFor(role, more = {}) {
  const { client_id } = await (await register()).json();
  const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
  const pkce = { code_challenge, code_challenge_method: "S256" };
  return {
    response_type: "code",
    client_id,
    redirect_uri,
    state: "s 1",
    scope: role,
    resource: urlOf(role),
    ...pkce,
    ...more,
  };
}

/** Signs in and answers the consent page. Gives what the client is sent. */
export async function consent(context, actor, request, accept = true) {
  const { email } = actor;
  const code = await context.auth.api.createVerificationOTP({ body: { email, type: "sign-in" } });
  const session = await signIn(context, { email, code, language: "en" }, { address: email });
  const [cookie] = session.get("set-cookie").split(";");
  const next = await answerConsent(context, { actor, request, accept, cookie });
  return Object.fromEntries(new URL(next).searchParams);
}

export const redeem = ({ client_id }, code, more = {}) =>
  trade({ grant_type: "authorization_code", client_id, code, code_verifier, redirect_uri, ...more });

export async function connect(context, actor, role, more = {}) {
  const request = await requestFor(role, more);
  const { client_id } = request;
  const { access_token, refresh_token } = await redeem(
    request,
    (await consent(context, actor, request)).code,
  );
  const refresh = (values = {}) =>
    trade({ grant_type: "refresh_token", client_id, refresh_token, ...values });
  return { token: access_token, client_id, refresh_token, refresh };
}

export const countOf = async (context, table, where, value) =>
  (await context.pool.query(`select from ${table} where ${where} = $1`, [value])).rowCount;
