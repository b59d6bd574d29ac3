import { checkHealth } from "@/lib/platform/check-health";
import { runningPlatform } from "@/lib/platform/context";
import { apiRoute } from "@/lib/web/api";

export const GET = apiRoute(async () => {
  await checkHealth(runningPlatform());
  return { status: "ready" };
});
