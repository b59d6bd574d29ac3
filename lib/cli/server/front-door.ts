import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import proxyAddress from "proxy-addr";
import type { Platform } from "@/lib/platform/context";
import { clientAddressHeader } from "@/lib/web/client-address";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** What needs the socket, which Next's routes never see. */
export function frontDoor({ settings }: Platform, handle: Handler): RequestListener {
  const trusted = proxyAddress.compile(settings.TRUSTED_PROXIES?.split(/[\s,]+/).filter(Boolean) ?? []);
  return (request, response) => {
    request.headers[clientAddressHeader] = proxyAddress(request, trusted);
    void handle(request, response);
  };
}
