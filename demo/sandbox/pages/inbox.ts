import type { Language } from "@/lib/core/language";
import { html } from "@/lib/platform/html";
import { translator } from "@/lib/platform/translator";
import { json, type Reply } from "../http";
import type { Inbox, ReceivedMail } from "../inbox";
import { formatMoment, type Pages, page } from "./page";

const pageSize = 50;

/** A mail runs no script and loads nothing. Only a click on one of its links leaves the frame. */
const mailPolicy =
  "sandbox allow-same-origin allow-top-navigation-by-user-activation; default-src 'none'; style-src 'unsafe-inline'";

export function inboxPages(inbox: Inbox): Pages {
  return {
    "GET /inbox": ({ language, query }) => listPage(inbox.mails(), query.get("before"), language),
    "GET /inbox/json": ({ query }) => json(inbox.mails(query.get("to") ?? undefined)),
    "GET /inbox/:id": ({ id, language }) => {
      const mail = inbox.find(id);
      return mail && mailPage(mail, language);
    },
    "GET /inbox/:id/html": ({ id }) => {
      const mail = inbox.find(id);
      const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": mailPolicy };
      return mail && { status: 200, headers, body: `${mail.html}<base target="_top">` };
    },
    "GET /inbox/:id/attachment": ({ id, query }) => {
      const file = inbox.find(id)?.attachments[Number(query.get("number"))];
      if (!file) return undefined;
      const headers = {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": `attachment; filename*=UTF-8''${encodeURIComponent(file.filename)}`,
      };
      return { status: 200, headers, body: Buffer.from(file.base64, "base64") };
    },
  };
}

function listPage(mails: ReceivedMail[], before: string | null, language: Language): Reply {
  const t = translator(language);
  const start = mails.findIndex(({ id }) => id === before) + 1;
  const listed = mails.slice(start, start + pageSize);
  const rows = listed.map(
    (mail) => html`<li><a href="/inbox/${mail.id}">${mail.subject}${envelope(mail, language)}</a></li>`,
  );
  return page(
    { language, wide: true, title: t("sandbox.inbox.title") },
    html`<p class="muted">${t("sandbox.inbox.text")}</p>
${rows.length > 0 ? html`<ul>${rows}</ul>` : html`<p class="notice">${t("sandbox.inbox.empty")}</p>`}
${mails.length > start + pageSize && html`<a class="back" href="/inbox?before=${listed.at(-1)?.id}">${t("sandbox.inbox.older")}</a>`}
<a class="back" href="/inbox">${t("sandbox.inbox.refresh")}</a>`,
  );
}

function mailPage(mail: ReceivedMail, language: Language): Reply {
  const t = translator(language);
  return page(
    { language, wide: true, title: mail.subject },
    html`<p>${envelope(mail, language)}</p>
<iframe title="${mail.subject}" src="/inbox/${mail.id}/html"></iframe>
${mail.attachments.map(({ filename }, number) => html`<p><a href="/inbox/${mail.id}/attachment?number=${number}">${t("sandbox.inbox.download", { filename })}</a></p>`)}
<details><summary>${t("sandbox.inbox.plainText")}</summary><pre>${mail.text}</pre></details>
<a class="back" href="/inbox">${t("sandbox.inbox.all")}</a>`,
  );
}

function envelope({ to, receivedAt }: ReceivedMail, language: Language) {
  return html`<small>${translator(language)("sandbox.inbox.to", { to })} · ${formatMoment(new Date(receivedAt), language)}</small>`;
}
