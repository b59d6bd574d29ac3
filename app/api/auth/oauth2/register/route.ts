import { registerClient } from "@/lib/auth/assistants/client-endpoints";
import { oauthRoute } from "@/lib/web/oauth-route";

export const POST = oauthRoute(registerClient);
