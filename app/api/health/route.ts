import { checkDatabase } from "@/lib/platform/check-database";
import { runningPlatform } from "@/lib/platform/context";
import { apiRoute } from "@/lib/web/api";

export const GET = apiRoute(async () => {
  await checkDatabase(runningPlatform());
  return { status: "ready" };
});
