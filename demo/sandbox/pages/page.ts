import { timeZone } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import { acceptedLanguage, fallbackLanguage, locales } from "@/lib/core/language";
import { Html, html } from "@/lib/platform/html";
import { translator } from "@/lib/platform/translator";
import type { Call, Reply, RouteName } from "../http";
import { findRoute } from "../http";

interface Visit {
  id: string;
  /** The browser's. */
  language: Language;
  query: URLSearchParams;
  form: URLSearchParams;
}

/** A handler returns nothing when there is no such thing. */
export type Pages = Record<RouteName, (visit: Visit) => Reply | undefined>;

export function answerPage(pages: Pages, call: Call): Reply {
  const language = acceptedLanguage(call.headers["accept-language"]) ?? fallbackLanguage;
  const route = findRoute(pages, call);
  const t = translator(language);
  return (
    route?.handler({
      id: route.id,
      language,
      query: call.url.searchParams,
      form: new URLSearchParams(call.body),
    }) ??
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

export function formatMoment(moment: Date, language: Language): string {
  return moment.toLocaleString(locales[language], { timeZone, dateStyle: "medium", timeStyle: "short" });
}

const styles = new Html(`
:root { color-scheme: light dark; --page: #f3f6f4; --card: #fff; --ink: #15201b; --muted: #55625c; --line: #e1e7e3; --link: #0b7a55; --warning: #fdf0c8 }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1512; --card: #19211d; --ink: #edf3ef; --muted: #a4b2ab; --line: #2d3833; --link: #5bd6a6; --warning: #403411 }
}
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
header, main { max-width: 30rem; margin: 0 auto }
.wide header, .wide main { max-width: 46rem }
body > div { padding: 0 16px 32px }
header { display: flex; align-items: center; justify-content: space-between; padding: 20px 4px 16px }
header b { color: var(--link); font-size: 24px; font-weight: 800; letter-spacing: -.5px }
header span { padding: 3px 12px; border-radius: 99px; background: var(--warning); font-size: 14px; font-weight: 600 }
main { padding: 24px 20px; border: 1px solid var(--line); border-radius: 16px; background: var(--card) }
main > :last-child { margin-bottom: 0 }
h1 { margin: 0 0 8px; font-size: 22px; line-height: 1.25 }
p { margin: 0 0 16px }
a { color: var(--link); font-weight: 600 }
:focus-visible { outline: 3px solid var(--link); outline-offset: 2px }
small, .muted { color: var(--muted) }
small { display: block; font-size: 14px; font-weight: 400 }
ul { margin: 0 0 20px; padding: 0; border-bottom: 1px solid var(--line); list-style: none }
li { display: flex; justify-content: space-between; gap: 16px; padding: 12px 0; border-top: 1px solid var(--line) }
li > a { flex: 1; color: inherit; text-decoration: none }
li > a:hover { color: var(--link) }
li > b { white-space: nowrap }
fieldset { margin: 0 0 16px; padding: 0; border: 0 }
legend { padding: 0; font-weight: 600 }
label { display: flex; align-items: center; gap: 12px; margin-top: 8px; padding: 10px 14px; border: 1px solid var(--line); border-radius: 12px; font-weight: 600; cursor: pointer }
label:has(:checked) { border-color: var(--link) }
input { flex: none; width: 20px; height: 20px; margin: 0; accent-color: var(--link) }
.amount { font-size: 40px; font-weight: 800; line-height: 1.2; letter-spacing: -1px }
.notice { padding: 12px 14px; border-radius: 12px; background: var(--warning); font-size: 14px }
button, .button { display: block; width: 100%; padding: 14px; border: 0; border-radius: 12px; background: #0b7a55; color: #fff; font: inherit; font-weight: 700; text-align: center; text-decoration: none; cursor: pointer }
button:hover, .button:hover { background: #096546 }
.back { display: block; margin-top: 8px; padding: 12px; text-align: center }
iframe { display: block; width: calc(100% + 40px); height: max(70vh, 40rem); margin: 0 -20px 16px; border: solid var(--line); border-width: 1px 0; background: #fff }
summary { cursor: pointer; font-weight: 600 }
pre { font-size: 14px; white-space: pre-wrap }
`);
