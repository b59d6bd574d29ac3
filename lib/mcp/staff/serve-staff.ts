import {
  bearerAuthChallengeResponse,
  getOAuthProtectedResourceMetadataUrl,
  type McpServer,
  OAuthError,
  OAuthErrorCode,
} from "@modelcontextprotocol/server";
import { staffResource } from "@/lib/auth/assistants/metadata";
import { identifyBearer } from "@/lib/auth/assistants/tokens";
import type { Role } from "@/lib/core/actor";
import { acceptedLanguage, fallbackLanguage } from "@/lib/core/language";
import type { Platform } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { problemResponse } from "@/lib/web/api";
import { clientAddress } from "@/lib/web/client-address";
import { serveMcp } from "../serve-http";
import type { StaffToolContext } from "./staff-tool";

export const perAddress: RateRule = { name: "staff-mcp-address", limit: 600, windowSeconds: 60 };
export const perUser: RateRule = { name: "staff-mcp-user", limit: 240, windowSeconds: 60 };

/** Answers one request to a staff server. The token and the role are read from the database each time. */
export async function serveStaffMcp(
  platform: Platform,
  request: Request,
  role: Role,
  createServer: (context: StaffToolContext) => McpServer,
): Promise<Response> {
  const challenge = (code: OAuthErrorCode, message: string) =>
    bearerAuthChallengeResponse(new OAuthError(code, message), {
      requiredScopes: [role],
      resourceMetadataUrl: getOAuthProtectedResourceMetadataUrl(new URL(staffResource(platform, role))),
    });
  try {
    await limitRate(platform, perAddress, clientAddress(request.headers));
    const token = /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
    if (!token) return challenge(OAuthErrorCode.InvalidToken, "Sign in, or send a personal token.");
    const bearer = await identifyBearer(platform, token, role);
    if (!bearer)
      return challenge(
        OAuthErrorCode.InvalidToken,
        "This token is unknown, expired, revoked or for another server.",
      );
    if (!bearer.actor.roles.includes(role))
      return challenge(OAuthErrorCode.InsufficientScope, `This account does not have the role ${role}.`);
    await limitRate(platform, perUser, bearer.actor.userId);
    // A token has one scope, also in the hands of someone with both roles.
    const actor = { ...bearer.actor, roles: [role] };
    return await serveMcp(platform, request, () =>
      createServer({ ...platform, ...bearer, actor, via: "assistant" }),
    );
  } catch (error) {
    return problemResponse(
      error,
      acceptedLanguage(request.headers.get("accept-language")) ?? fallbackLanguage,
    );
  }
}
