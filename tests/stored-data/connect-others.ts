import { createHash } from "node:crypto";
import { answerTokenRequest, registerClient } from "@/lib/auth/assistants/client-endpoints";
import { staffResource } from "@/lib/auth/assistants/metadata";
import { askPartner } from "@/lib/partners/ask-partner";
import { addPartner } from "@/lib/partners/manage-partners";
import { beginSignIn } from "@/lib/partners/sign-in";
import { grantRole } from "@/lib/staff/change-role";
import { answerConsent } from "@/lib/staff/connect-assistant";
import { writeDraft } from "@/lib/staff/drafts/write-draft";
import { createToken } from "@/lib/staff/personal-tokens";
import { suspendListing } from "@/lib/staff/support/suspend-listing";
import { approve, startPartnerSite } from "../support/partner-site";

const operator = { kind: "operator" };
const caller = { address: "192.0.2.1" };
const post = (body, type) =>
  new Request("https://oprit.test", { method: "POST", body, headers: { "content-type": type } });

/** Makes the signed-in user staff, with an open draft and two assistants. Gives their tokens. */
export async function connectAssistants(context, { user, cookie, spotId }) {
  const { email } = user;
  await grantRole(context, { actor: operator, email, role: "support" });
  const actor = { ...user, roles: ["support"] };
  const values = { spot_id: spotId, future_bookings: "keep", reason: "Reported twice" };
  await writeDraft(context, { actor, action: suspendListing.name, values, assistant: "Desk" });
  const { token } = await createToken(context, { actor: operator, email, scope: "support", name: "Desk" });
  return [token, await consentToClient(context, actor, cookie)];
}

async function consentToClient(context, actor, cookie) {
  const [redirect_uri, code_verifier] = ["https://assistant.example/callback", "v".repeat(43)];
  const metadata = { client_name: "Chat", redirect_uris: [redirect_uri], token_endpoint_auth_method: "none" };
  const registered = await registerClient(
    context,
    post(JSON.stringify(metadata), "application/json"),
    caller,
  );
  const client = { client_id: (await registered.json()).client_id, redirect_uri };
  const request = {
    ...client,
    response_type: "code",
    scope: "support",
    resource: staffResource(context, "support"),
    code_challenge: createHash("sha256").update(code_verifier).digest("base64url"),
    code_challenge_method: "S256",
  };
  const next = await answerConsent(context, { actor, request, accept: true, cookie });
  const code = new URL(next).searchParams.get("code");
  const form = new URLSearchParams({ ...client, grant_type: "authorization_code", code, code_verifier });
  const trade = post(form, "application/x-www-form-urlencoded");
  return (await (await answerTokenRequest(context, "token", trade, caller)).json()).access_token;
}

/** A partner that we have signed in to, so that its sealed tokens are stored. */
export async function connectPartner(context) {
  const site = await startPartnerSite({ oauth: true });
  const partner = await addPartner(context, { name: "Boxen", url: site.url, mapping: site.mapping });
  // Its refusal says where to sign in.
  await askPartner(context, partner, "keywords", { keywords: "kouter" }).catch(() => {});
  const { url, finish } = await beginSignIn(context, { name: partner.name });
  await finish(await approve(url));
  site.close();
}
