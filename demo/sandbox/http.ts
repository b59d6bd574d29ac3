import type { IncomingHttpHeaders } from "node:http";

export interface Call {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string | Buffer;
}

/** A method and a path, such as `POST /v1/checkout/sessions/:id/expire`. */
export type RouteName = `${"GET" | "POST"} /${string}`;

/** The handler that a call is for, with the path's `:id`. */
export function findRoute<Handler>(routes: Record<RouteName, Handler>, { method, url }: Call) {
  for (const [name, handler] of Object.entries(routes)) {
    const match = new RegExp(`^${name.replace(":id", "([\\w-]+)")}$`).exec(`${method} ${url.pathname}`);
    if (match) return { name, handler, id: match[1] ?? "" };
  }
  return undefined;
}

export function json(body: unknown, status = 200, headers: Reply["headers"] = {}): Reply {
  return { status, headers: { "Content-Type": "application/json", ...headers }, body: JSON.stringify(body) };
}

export function redirect(to: string): Reply {
  return { status: 303, headers: { Location: new URL(to).href }, body: "" };
}
