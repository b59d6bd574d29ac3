import type { ServerResponse } from "node:http";
import { AppError } from "@/lib/core/app-error";
import { operations } from "@/lib/web/openapi/operations";

const routes = [...operations, { method: "get", path: "/api/v1/openapi.json" }].map(({ method, path }) => ({
  method: method.toUpperCase(),
  pattern: new RegExp(`^${path.replaceAll(".", "\\.").replace(/\{\w+\}/g, "[^/]+")}$`),
}));

/** Refuses a method that a route of the HTTP API does not take. Next's own 405 has no body and no `Allow`. */
export function checkMethod(method: string, pathname: string, response: ServerResponse): void {
  const taken = routes.filter(({ pattern }) => pattern.test(pathname)).map((route) => route.method);
  // Next answers the last two by itself.
  const allowed = [...taken, ...(taken.includes("GET") ? ["HEAD"] : []), "OPTIONS"];
  if (taken.length === 0 || allowed.includes(method)) return;
  response.setHeader("allow", allowed.join(", "));
  throw new AppError("method_not_allowed", "general", { params: { method, allowed: taken.join(", ") } });
}
