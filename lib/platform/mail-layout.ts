import { html } from "./html";
import type { Mail } from "./mail";
import { translator } from "./translator";

const accent = "#0b7a55";
const muted = "#55625c";
const rule = "1px solid #e1e7e3";

/** The one layout of every mail. `replyTo` is where an answer to it goes. */
export function renderMail(mail: Mail, replyTo?: string): { html: string; text: string } {
  const t = translator(mail.language);
  const invitesReply = replyTo && replyTo !== mail.to;
  const footer = [...(invitesReply ? [t("mailLayout.reply")] : []), t("mailLayout.footer")].join("\n");
  return { html: asHtml(mail, footer), text: asText(mail, footer) };
}

function asText(
  { heading, paragraphs, code, facts = [], button, links = [], notes = [], language }: Mail,
  footer: string,
) {
  const colon = language === "fr" ? "\u00a0:" : ":";
  const blocks = [
    heading,
    ...paragraphs,
    code,
    facts.map(({ label, value }) => `${label}${colon} ${value}`).join("\n"),
    ...[button, ...links].map((link) => link && `${link.label}${colon}\n${link.url}`),
    ...notes,
    `-- \n${footer}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

// Tables and inline styles, because that is what every mail program understands.
function asHtml(mail: Mail, footer: string): string {
  const { paragraphs, code, facts = [], button, links = [], notes = [] } = mail;
  return html`<!doctype html>
<html lang="${mail.language}">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>${mail.subject}</title></head>
<body style="margin:0;background:#f3f6f4">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0"><tr><td align="center" style="padding:24px 12px">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="max-width:560px;font:16px/1.5 -apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif;color:#15201b;text-align:left;overflow-wrap:anywhere">
<tr><td style="padding:0 4px 16px;font-size:24px;font-weight:800;letter-spacing:-.5px;color:${accent}">Oprit</td></tr>
<tr><td style="padding:28px 24px 12px;background:#ffffff;border:${rule};border-radius:16px">
<h1 style="margin:0 0 16px;font-size:24px;line-height:1.25">${mail.heading}</h1>
${paragraphs.map((paragraph) => html`<p style="margin:0 0 16px">${lines(paragraph)}</p>\n`)}
${code && html`<p style="margin:0 0 20px;padding:16px;background:#f3f6f4;border-radius:12px;font:700 30px/1.2 ui-monospace,Menlo,Consolas,monospace;letter-spacing:5px;text-align:center">${code}</p>`}
${facts.length > 0 && html`<table width="100%" cellpadding="0" cellspacing="0" style="margin:4px 0 24px;border-bottom:${rule};font-size:16px">${facts.map(factRow)}</table>`}
${button && html`<table role="presentation" cellpadding="0" cellspacing="0" style="margin:0 0 20px"><tr><td style="padding:13px 24px;background:${accent};border-radius:12px;text-align:center"><a href="${button.url}" style="display:block;color:#ffffff;font-size:16px;font-weight:700;text-decoration:none">${button.label}</a></td></tr></table>`}
${links.map(({ label, url }) => html`<p style="margin:0 0 16px"><a href="${url}" style="color:${accent};font-weight:600">${label}</a></p>\n`)}
${notes.map((note) => html`<p style="margin:0 0 16px;font-size:14px;color:${muted}">${lines(note)}</p>\n`)}
</td></tr>
<tr><td style="padding:16px 4px;font-size:13px;color:${muted}">${lines(footer)}</td></tr>
</table>
</td></tr></table>
</body>
</html>`.markup;
}

function factRow({ label, value }: { label: string; value: string }) {
  const cell = `border-top:${rule};vertical-align:top;text-align:left`;
  return html`<tr><th scope="row" width="38%" style="${cell};padding:10px 12px 10px 0;font-weight:400;color:${muted}">${label}</th><td style="${cell};padding:10px 0;font-weight:600">${lines(value)}</td></tr>\n`;
}

function lines(text: string) {
  return text.split(/\r?\n/).map((line, index) => html`${index > 0 && html`<br>`}${line}`);
}
