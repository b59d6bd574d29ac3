import {
  auth,
  computeScopeUnion,
  type OAuthClientMetadata,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type StoredOAuthClientInformation,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { eq } from "drizzle-orm";
import type { Platform } from "@/lib/platform/context";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import { OperatorError } from "@/lib/platform/operator-error";
import type { Settings } from "@/lib/platform/settings";
import { allowedNetwork, guardedFetch } from "./guarded-fetch";
import { findPartner } from "./manage-partners";
import { partners } from "./tables";
import { readCredentials, receivedTokens, seal } from "./tokens";

interface SignInInput {
  name: string;
  /** For a partner that hands out its clients itself. */
  client?: { client_id: string; client_secret?: string };
  /** Instead of the document that this site publishes. */
  clientMetadataUrl?: string;
}

interface SignIn {
  /** For the operator to open. */
  url: URL;
  /** Takes the address at which the browser ended. */
  finish(redirectedTo: string): Promise<void>;
}

/**
 * Answers the challenge with which the partner last turned a call away. Nothing is stored before the
 * end, so an abandoned sign-in leaves a working connection as it was.
 */
export async function beginSignIn(context: Platform, input: SignInInput): Promise<SignIn> {
  const { db, settings, log } = context;
  const partner = await findPartner(context, input.name);
  const earlier = await readCredentials(context, partner.id);
  const state = randomSecret();
  const flow: { client?: StoredOAuthClientInformation; server?: OAuthDiscoveryState; url?: URL } = {
    // Without working tokens, a client that we registered may be what the partner withdrew.
    client: input.client ?? (earlier?.tokens || !isRegistered(earlier?.client) ? earlier?.client : undefined),
  };
  let verifier = "";

  const provider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: clientMetadata(settings),
    clientMetadataUrl: input.clientMetadataUrl ?? clientMetadataUrl(settings),
    sdkLogger: { warn: (message) => log.debug(String(message)) },
    state: () => state,
    clientInformation: () => flow.client,
    saveClientInformation: (client) => void Object.assign(flow, { client }),
    discoveryState: () => flow.server,
    saveDiscoveryState: (server) => void Object.assign(flow, { server }),
    redirectToAuthorization: (url) => void Object.assign(flow, { url }),
    codeVerifier: () => verifier,
    saveCodeVerifier(chosen) {
      verifier = chosen;
    },
    tokens: () => undefined,
    async saveTokens(tokens) {
      const { client, server, url } = flow as Required<typeof flow>;
      const scope = url.searchParams.get("scope") ?? undefined;
      const credentials = await seal(context, { client, server, scope, ...receivedTokens(context, tokens) });
      await db
        .update(partners)
        .set({ credentials, challenge: null, renewingUntil: null })
        .where(eq(partners.id, partner.id));
    },
  };

  const fetch = guardedFetch(partner);
  // While its tokens work, a partner does not say again where its metadata is.
  const metadataUrl = partner.challenge?.resourceMetadataUrl ?? earlier?.server.resourceMetadataUrl;
  await auth(provider, {
    serverUrl: partner.url,
    resourceMetadataUrl: metadataUrl ? new URL(metadataUrl) : undefined,
    scope: computeScopeUnion(earlier?.scope, partner.challenge?.scope),
    fetchFn: fetch,
  });
  if (!flow.url || !allowedNetwork(flow.url, partner.url))
    throw new OperatorError(`The sign-in page of ${partner.name} is not at a public HTTPS address.`);

  return {
    url: flow.url,
    async finish(redirectedTo) {
      const answer = URL.canParse(redirectedTo) ? new URL(redirectedTo).searchParams : undefined;
      // The SDK checks the issuer, but not the state.
      if (answer?.get("state") !== state)
        throw new OperatorError(
          `That is not the answer to this sign-in. Start again, and paste the whole address that starts with ${redirectUrl}`,
        );
      const transport = new StreamableHTTPClientTransport(new URL(partner.url), {
        authProvider: provider,
        fetch,
      });
      await transport.finishAuth(answer);
    },
  };
}

/** Only dynamic registration sends our metadata back. */
function isRegistered(client: StoredOAuthClientInformation | undefined): boolean {
  return client !== undefined && "redirect_uris" in client;
}

/** Erases the tokens and the client. False when there were none. */
export async function disconnectPartner(context: Platform, name: string): Promise<boolean> {
  const { id, credentials } = await findPartner(context, name);
  await context.db
    .update(partners)
    .set({ credentials: null, challenge: null, renewingUntil: null })
    .where(eq(partners.id, id));
  return credentials !== null;
}

/** Nothing listens here: the operator copies the address from the browser. */
export const redirectUrl = "http://127.0.0.1:47615/oprit/callback";

/** How we introduce ourselves to a partner's authorization server. */
export function clientMetadata({ PUBLIC_URL }: Settings): OAuthClientMetadata {
  return {
    client_name: "Oprit direct search (no language model)",
    client_uri: PUBLIC_URL,
    redirect_uris: [redirectUrl],
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
    token_endpoint_auth_method: "none",
  };
}

/** Where we publish that, for servers that read it instead of registering us. They need HTTPS. */
export function clientMetadataUrl({ PUBLIC_URL }: Settings): string | undefined {
  return PUBLIC_URL.startsWith("https:") ? `${PUBLIC_URL}/api/partners/client.json` : undefined;
}
