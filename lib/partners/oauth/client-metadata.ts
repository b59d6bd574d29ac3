import type { OAuthClientMetadata } from "@modelcontextprotocol/client";
import type { Settings } from "@/lib/platform/settings";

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
