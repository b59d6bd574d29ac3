import { runningPlatform } from "@/lib/platform/context";
import { apiRoute } from "@/lib/web/api";
import { openApiDocument } from "@/lib/web/openapi";

export const GET = apiRoute(async () => openApiDocument(runningPlatform().settings.PUBLIC_URL));
