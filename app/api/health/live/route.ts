import { apiRoute } from "@/lib/web/api";

export const GET = apiRoute(async () => ({ status: "alive" }));
