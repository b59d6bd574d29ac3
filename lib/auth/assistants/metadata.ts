import { type Role, roles } from "@/lib/core/actor";
import { languages } from "@/lib/core/language";
import type { Platform } from "@/lib/platform/context";

type Context = Pick<Platform, "settings">;

/** Not the root, where a client of the public `/mcp` would find it and ask its user to sign in. */
export const issuerPath = "/api/auth";
export const consentPath = "/connect";

/** The scope for which better-auth issues a refresh token. */
export const refreshScope = "offline_access";

/** A staff server's address, which is also its name in OAuth. Its scope is the name of the role. */
export const staffResource = ({ settings }: Context, role: Role) => `${settings.PUBLIC_URL}/mcp/${role}`;

export const clientAuthMethods = ["none", "client_secret_basic", "client_secret_post"] as const;

const issuerOf = ({ settings }: Context) => settings.PUBLIC_URL + issuerPath;

/** RFC 8414. better-auth's own document also names endpoints and methods that are not served. */
export function issuerMetadata(context: Context) {
  const issuer = issuerOf(context);
  return {
    issuer,
    authorization_endpoint: `${issuer}/oauth2/authorize`,
    token_endpoint: `${issuer}/oauth2/token`,
    registration_endpoint: `${issuer}/oauth2/register`,
    revocation_endpoint: `${issuer}/oauth2/revoke`,
    scopes_supported: [...roles, refreshScope],
    response_types_supported: ["code"],
    response_modes_supported: ["query"],
    grant_types_supported: ["authorization_code", "refresh_token"],
    code_challenge_methods_supported: ["S256"],
    token_endpoint_auth_methods_supported: clientAuthMethods,
    revocation_endpoint_auth_methods_supported: clientAuthMethods,
    authorization_response_iss_parameter_supported: true,
    ui_locales_supported: languages,
  };
}

/** RFC 9728. */
export function resourceMetadata(context: Context, role: Role) {
  return {
    resource: staffResource(context, role),
    resource_name: `Oprit ${role}`,
    authorization_servers: [issuerOf(context)],
    scopes_supported: [role],
    bearer_methods_supported: ["header"],
  };
}
