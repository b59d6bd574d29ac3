// Everything that a running Oprit assumes about Next beyond Next's documentation. Each assumption has a
// test in playwright/next-internals.spec.ts, so an upgrade that breaks one fails there. The first is that
// Next runs pages, routes and proxy.ts in its custom server's process, where `singleton` reaches them all.
import { AsyncLocalStorage } from "node:async_hooks";
import type { IncomingMessage, ServerResponse } from "node:http";
import { singleton } from "@/lib/platform/singleton";

/** Marks a server action that a script sent. No API tells it from the post of a plain form. */
export const actionHeader = "next-action";

/** When the launcher refuses such a request, Next hands the form the body only if it has exactly this type. */
export const actionErrorType = "text/plain";

/** The browser's router asks for the next page as data, not as a document. */
export const isClick = ({ headers }: IncomingMessage) => headers.rsc !== undefined;

/** Every header of its own by which Next varies a page. */
export const routerHeaders = /^rsc$|^(x-)?next/;

/** Stands in a page's data where a part threw or redirected, although the status is 200. */
export const failureMark = ":E{";

/** The answer that Next is writing, which the launcher shares for `setPageStatus`. */
export const currentResponse = singleton("current-response", () => new AsyncLocalStorage<ServerResponse>());

/**
 * Gives a page that renders as usual another status. Next's own ways do not serve: the HTML of `notFound()` is
 * blank until scripts run, and a check in proxy.ts would repeat each page's look-up and its rule of access.
 * Only a document takes the status, as a 404 would make the browser's router drop a page that it can show.
 */
export function setPageStatus(status: number): void {
  const response = currentResponse.getStore();
  if (response && !isClick(response.req) && !response.req.headers[actionHeader]) response.statusCode = status;
}
