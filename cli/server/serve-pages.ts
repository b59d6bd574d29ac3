import { languages } from "@/lib/core/language";
import type { Platform } from "@/lib/platform/context";
import { pageLanguageHeader } from "@/lib/web/page-language";
import { encodingFor, gatherPage, sendWhole } from "./compress";
import type { Handler } from "./handle-request";
import { keepPages } from "./kept-pages";

const withLanguage = new RegExp(`^/(${languages.join("|")})(?=[/?]|$)`);
const busiestPages = /^\/\w+(\/search|\/spots\/[^/?]+)?(\?|$)/;

/** Tells each page its language, and sends the busiest ones with less work than Next would. */
export function servePages(
  { clock }: Pick<Platform, "clock">,
  handle: Handler,
  { keepsPages = true } = {},
): Handler {
  const recall = keepsPages ? keepPages(clock) : undefined;

  return async (request, response) => {
    const { url = "", method, headers } = request;
    const language = withLanguage.exec(url)?.[1];
    if (language) headers[pageLanguageHeader] = language;
    else delete headers[pageLanguageHeader];
    if (!language || method !== "GET" || !busiestPages.test(url)) return handle(request, response);

    // Without one, Next would put the metadata in the body, and that page could be kept for everyone.
    headers["user-agent"] ||= "unknown";
    const encoding = encodingFor(request);
    const { html, keep } = (await recall?.(request, response)) ?? {};
    if (html) return sendWhole(response, html, encoding);
    gatherPage(response, encoding, (page) => keep?.(page));
    return handle(request, response);
  };
}
