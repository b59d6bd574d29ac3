import { AppError } from "@/lib/core/app-error";
import { apiRoute } from "@/lib/web/api";

/** A program gets a problem that it can read, not the website's page. */
const refuse = apiRoute(async () => {
  throw new AppError("not_found", "route");
});

export { refuse as DELETE, refuse as GET, refuse as PATCH, refuse as POST, refuse as PUT };
