import { boolean, integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import type { Role } from "@/lib/core/actor";
import { instant } from "@/lib/platform/columns";
import { record } from "../tables";

export const personalTokens = pgTable("personal_tokens", {
  /** Names the token in lists and in the audit log. It opens nothing. */
  id: text().primaryKey(),
  hash: text().notNull(),
  userId: text().notNull(),
  scope: text().$type<Role>().notNull(),
  name: text(),
  createdAt: instant().notNull(),
  expiresAt: instant().notNull(),
  lastUsedAt: instant(),
});

// The other tables have the shape that better-auth's OAuth provider expects.

export const oauthClients = pgTable("oauth_clients", {
  ...record(),
  clientId: text().notNull(),
  clientSecret: text(),
  clientDiscoveryId: text(),
  disabled: boolean(),
  skipConsent: boolean(),
  enableEndSession: boolean(),
  subjectType: text(),
  scopes: text().array(),
  clientCredentialsScopes: text().array(),
  userId: text(),
  name: text(),
  uri: text(),
  icon: text(),
  contacts: text().array(),
  tos: text(),
  policy: text(),
  softwareId: text(),
  softwareVersion: text(),
  softwareStatement: text(),
  redirectUris: text().array().notNull(),
  postLogoutRedirectUris: text().array(),
  backchannelLogoutUri: text(),
  backchannelLogoutSessionRequired: boolean(),
  tokenEndpointAuthMethod: text(),
  applicationType: text(),
  jwks: text(),
  jwksUri: text(),
  grantTypes: text().array(),
  responseTypes: text().array(),
  requirePKCE: boolean(),
  dpopBoundAccessTokens: boolean(),
  referenceId: text(),
  metadata: jsonb(),
});

export const oauthResources = pgTable("oauth_resources", {
  ...record(),
  identifier: text().notNull(),
  name: text().notNull(),
  accessTokenTtl: integer(),
  refreshTokenTtl: integer(),
  signingAlgorithm: text(),
  signingKeyId: text(),
  allowedScopes: text().array(),
  customClaims: jsonb(),
  dpopBoundAccessTokensRequired: boolean(),
  disabled: boolean(),
  policyVersion: integer(),
  metadata: jsonb(),
});

// better-auth does not start without these two, though nothing that is served writes to them.

export const oauthClientResources = pgTable("oauth_client_resources", {
  id: text().primaryKey(),
  clientId: text().notNull(),
  resourceId: text().notNull(),
  metadata: jsonb(),
  createdAt: instant(),
});

export const oauthClientAssertions = pgTable("oauth_client_assertions", {
  id: text().primaryKey(),
  expiresAt: instant().notNull(),
});

const grant = () => ({
  clientId: text().notNull(),
  userId: text().notNull(),
  referenceId: text(),
  resources: text().array(),
  requestedUserInfoClaims: text().array(),
  scopes: text().array().notNull(),
});

const token = () => ({
  ...grant(),
  id: text().primaryKey(),
  /** Hashed. */
  token: text().notNull(),
  sessionId: text(),
  authorizationCodeId: text(),
  confirmation: jsonb(),
  createdAt: instant().notNull(),
  expiresAt: instant().notNull(),
  revoked: instant(),
});

export const oauthConsents = pgTable("oauth_consents", { ...record(), ...grant() });

export const oauthRefreshTokens = pgTable("oauth_refresh_tokens", {
  ...token(),
  rotatedAt: instant(),
  rotationReplayResponse: text(),
  rotationReplayExpiresAt: instant(),
  authTime: instant(),
});

export const oauthAccessTokens = pgTable("oauth_access_tokens", { ...token(), refreshId: text() });
