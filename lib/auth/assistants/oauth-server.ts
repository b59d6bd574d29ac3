import { oauthProvider } from "@better-auth/oauth-provider";
import { betterAuth } from "better-auth/minimal";
import { roles } from "@/lib/core/actor";
import { singleton } from "@/lib/platform/singleton";
import { type AuthContext, authOptions } from "../auth";
import { consentPath, issuerPath, refreshScope, staffResource } from "./metadata";
import {
  oauthAccessTokens,
  oauthClientAssertions,
  oauthClientResources,
  oauthClients,
  oauthConsents,
  oauthRefreshTokens,
  oauthResources,
} from "./tables";
import { hashToken } from "./tokens";

function createOAuthServer(context: AuthContext) {
  return betterAuth({
    ...authOptions(context, {
      oauthClient: oauthClients,
      oauthResource: oauthResources,
      oauthClientResource: oauthClientResources,
      oauthClientAssertion: oauthClientAssertions,
      oauthConsent: oauthConsents,
      oauthRefreshToken: oauthRefreshTokens,
      oauthAccessToken: oauthAccessTokens,
    }),
    basePath: issuerPath,
    // Ours count across instances, and know which proxies to trust.
    rateLimit: { enabled: false },
    plugins: [
      oauthProvider({
        loginPage: consentPath,
        consentPage: consentPath,
        scopes: [...roles, refreshScope],
        resources: roles.map((role) => ({
          identifier: staffResource(context, role),
          allowedScopes: [role, refreshScope],
        })),
        enforcePerClientResources: false,
        grantTypes: ["authorization_code", "refresh_token"],
        allowDynamicClientRegistration: true,
        allowUnauthenticatedClientRegistration: true,
        clientRegistrationDefaultApplicationType: "infer",
        // Each token is then a row, so deleting it ends the access at once.
        disableJwtPlugin: true,
        storeTokens: { hash: hashToken },
        accessTokenExpiresIn: 3600,
        refreshTokenExpiresIn: 30 * 24 * 3600,
        // Two calls of one assistant may refresh together. Any later reuse ends the connection.
        refreshTokenReuseInterval: 10,
      }),
    ],
  });
}

/** Made on first use, and apart from signing in: it writes to the database as it starts. */
export function oauthServer(context: AuthContext): ReturnType<typeof createOAuthServer> {
  return singleton(`oauth-server:${context.settings.dataDir}`, () => createOAuthServer(context));
}

/** A request to one of better-auth's OAuth endpoints. It carries no cookie, and so no session. */
export function askOAuthServer(
  context: AuthContext,
  endpoint: string,
  init?: RequestInit,
): Promise<Response> {
  const url = `${context.settings.PUBLIC_URL}${issuerPath}/oauth2/${endpoint}`;
  return oauthServer(context).handler(new Request(url, init));
}
