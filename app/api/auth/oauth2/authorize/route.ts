import { startAuthorization } from "@/lib/auth/assistants/client-endpoints";
import { oauthRoute } from "@/lib/web/oauth-route";

export const GET = oauthRoute(startAuthorization);
