import { AsyncLocalStorage } from "node:async_hooks";
import type { ServerResponse } from "node:http";
import { singleton } from "@/lib/platform/singleton";

/** The answer that Next is writing. The launcher shares it, because Next lets no page set a status. */
export const currentResponse = singleton("current-response", () => new AsyncLocalStorage<ServerResponse>());

/** Only a document takes it: a 404 would make the browser's router drop a page that it can show. */
export function setPageStatus(status: number): void {
  const response = currentResponse.getStore();
  if (response && !response.req.headers.rsc && !response.req.headers["next-action"])
    response.statusCode = status;
}
