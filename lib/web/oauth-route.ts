import { fallbackLanguage } from "@/lib/core/language";
import { type Platform, runningPlatform } from "@/lib/platform/context";
import { explainError } from "@/lib/platform/explain-error";
import { statusOf } from "./api";
import { clientAddress } from "./client-address";

type Endpoint = (platform: Platform, request: Request, caller: { address: string }) => Promise<Response>;

/** A route for OAuth clients, which expect a failure in OAuth's own form. */
export function oauthRoute(answer: Endpoint) {
  return async (request: Request): Promise<Response> => {
    const platform = runningPlatform();
    try {
      return await answer(platform, request, { address: clientAddress(request.headers) });
    } catch (error) {
      const { code, detail, retryAfterSeconds } = explainError(error, fallbackLanguage, platform.log);
      return Response.json(
        { error: "temporarily_unavailable", error_description: detail },
        {
          status: statusOf(code),
          headers: retryAfterSeconds ? { "retry-after": String(retryAfterSeconds) } : {},
        },
      );
    }
  };
}
