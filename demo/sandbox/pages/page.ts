import { acceptedLanguage, fallbackLanguage, type Language } from "@/lib/core/language";
import { type Html, html } from "@/lib/platform/html";
import { translator } from "@/lib/platform/translator";
import { type Call, findRoute, type Reply, type RouteName } from "../http";
import { styles } from "./styles";

interface Visit {
  id: string;
  /** The browser's. */
  language: Language;
  query: URLSearchParams;
}

/** A handler returns nothing when there is no such thing. */
export type Pages = Record<RouteName, (visit: Visit) => Reply | undefined>;

export function answerPage(pages: Pages, call: Call): Reply {
  const language = acceptedLanguage(call.headers["accept-language"]) ?? fallbackLanguage;
  const route = findRoute(pages, call);
  const t = translator(language);
  return (
    route?.handler({ id: route.id, language, query: call.url.searchParams }) ??
    page(
      { language, status: 404, title: t("sandbox.missing.title") },
      html`<p>${t("sandbox.missing.text")}</p>`,
    )
  );
}

interface Frame {
  language: Language;
  title: string;
  status?: number;
  wide?: boolean;
}

export function page({ language, title, status = 200, wide = false }: Frame, content: Html): Reply {
  const badge = translator(language)("sandbox.badge");
  return {
    status,
    headers: {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy":
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-src 'self'; frame-ancestors 'none'",
      "Referrer-Policy": "no-referrer",
    },
    body: html`<!doctype html>
<html lang="${language}">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · ${badge}</title><link rel="icon" href="data:,"><style>${styles}</style></head>
<body><div class="${wide && "wide"}">
<header><b>Oprit</b><span>${badge}</span></header>
<main><h1>${title}</h1>${content}</main>
</div></body>
</html>`.markup,
  };
}
