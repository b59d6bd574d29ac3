import { type Language, languageOf } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { html } from "@/lib/platform/html";
import { translator } from "@/lib/platform/translator";
import { type Reply, redirect } from "../http";
import type { Session } from "../stripe/objects";
import { pay } from "../stripe/payments";
import type { State } from "../stripe/state";
import { type Pages, page } from "./page";

export function checkoutPages(state: State): Pages {
  return {
    "GET /checkout/:id": ({ id, language }) => {
      const session = state.rows.find("checkout.session", id);
      return session && checkoutPage(session, languageOf(session.locale) ?? language);
    },
    "POST /checkout/:id/pay": ({ id, language, form }) => {
      const session = state.rows.find("checkout.session", id);
      if (session?.status === "open")
        pay(
          state,
          id,
          session.payment_method_types.find((method) => method === form.get("method")),
        );
      // A second click pays nothing, and goes where the first went.
      if (session?.status === "complete") return redirect(successUrl(session));
      return session && { ...checkoutPage(session, languageOf(session.locale) ?? language), status: 410 };
    },
  };
}

const successUrl = (session: Session) => session.success_url.replaceAll("{CHECKOUT_SESSION_ID}", session.id);

function checkoutPage(session: Session, language: Language): Reply {
  const t = translator(language);
  const amount = formatMoney(session.amount_total, language);
  const back =
    session.cancel_url && html`<a class="back" href="${session.cancel_url}">${t("sandbox.back")}</a>`;
  if (session.status === "expired")
    return page(
      { language, title: t("sandbox.expired.title") },
      html`<p>${t("sandbox.expired.text")}</p>${back}`,
    );

  const saves = session.hidden.intent.setup_future_usage !== undefined;
  const order = html`<p class="amount">${amount}</p>
<ul>${session.hidden.lines.map((line) => html`<li><span>${line.name}<small>${line.description}</small></span><b>${formatMoney(line.amount, language)}</b></li>`)}</ul>
<p class="notice">${t(saves ? "sandbox.save.notice" : "sandbox.pay.notice")}</p>`;
  if (session.status === "complete")
    return page(
      {
        language,
        title: t(session.payment_status === "paid" ? "sandbox.pay.paid" : "sandbox.pay.submitted"),
      },
      html`${order}<a class="button" href="${successUrl(session)}">${t("sandbox.pay.continue")}</a>`,
    );
  return page(
    { language, title: t("sandbox.pay.title") },
    html`${order}${session.hidden.note && html`<p><small>${session.hidden.note}</small></p>`}
<form method="post" action="${session.url}/pay">${saves && methodChoice(session, language)}<button>${t("sandbox.pay.button", { amount })}</button></form>${back}`,
  );
}

function methodChoice(session: Session, language: Language) {
  const t = translator(language);
  const names: Record<string, string> = {
    bancontact: "Bancontact",
    card: t("sandbox.save.card"),
    ideal: "iDEAL",
  };
  const choices = session.payment_method_types.map(
    (
      method,
      index,
    ) => html`<label><input type="radio" name="method" value="${method}" ${index === 0 && "checked"}>
<span>${names[method]}<small>${t(method === "card" ? "sandbox.save.asCard" : "sandbox.save.asDebit")}</small></span></label>`,
  );
  return html`<fieldset><legend>${t("sandbox.save.legend")}</legend>${choices}</fieldset>`;
}
