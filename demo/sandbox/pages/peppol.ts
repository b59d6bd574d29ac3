import { formatCompanyNumber } from "@/lib/core/company";
import type { Language } from "@/lib/core/language";
import { html } from "@/lib/platform/html";
import { translator } from "@/lib/platform/translator";
import type { Reply } from "../http";
import type { PeppolSandbox, SentDocument } from "../peppol";
import { formatMoment, type Pages, page } from "./page";

const pageSize = 50;

export function peppolPages(peppol: PeppolSandbox): Pages {
  return {
    "GET /peppol": ({ language, query }) =>
      listPage(peppol.documents().reverse(), query.get("before"), language),
    "GET /peppol/:id": ({ id }) => {
      const sent = peppol.documents().find((each) => each.id === id);
      const headers = { "Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff" };
      return sent && { status: 200, headers, body: sent.xml };
    },
    "GET /peppol/companies/:id": ({ id, language }) => {
      const company = peppol.verify(id);
      const text = company && translator(language)("sandbox.peppol.verified", { name: company.name });
      return company && page({ language, title: "Peppol" }, html`<p>${text}</p>`);
    },
  };
}

function listPage(documents: SentDocument[], before: string | null, language: Language): Reply {
  const t = translator(language);
  const start = documents.findIndex(({ id }) => id === before) + 1;
  const listed = documents.slice(start, start + pageSize);
  const business = (number: string) => formatCompanyNumber({ number, country: "BE" });
  const rows = listed.map(
    ({ id, kind, number, sender, recipient, sentAt }) =>
      html`<li><a href="/peppol/${id}">${t(`documents.kinds.${kind}`)} ${number}<small>${business(sender)} → ${business(recipient)} · ${formatMoment(new Date(sentAt), language)}</small></a></li>`,
  );
  return page(
    { language, wide: true, title: "Peppol" },
    html`<p class="muted">${t("sandbox.peppol.text")}</p>
${rows.length > 0 ? html`<ul>${rows}</ul>` : html`<p class="notice">${t("sandbox.peppol.empty")}</p>`}
${documents.length > start + pageSize && html`<a class="back" href="/peppol?before=${listed.at(-1)?.id}">${t("staff.documents.older")}</a>`}
<a class="back" href="/peppol">${t("sandbox.inbox.refresh")}</a>`,
  );
}
