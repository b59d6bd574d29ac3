import { answerTokenRequest } from "@/lib/auth/assistants/client-endpoints";
import { oauthRoute } from "@/lib/web/oauth-route";

export const POST = oauthRoute((platform, request, caller) =>
  answerTokenRequest(platform, "token", request, caller),
);
