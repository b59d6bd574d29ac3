import type { Language } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { html } from "@/lib/platform/html";
import { translator } from "@/lib/platform/translator";
import { type Reply, redirect } from "../http";
import { setStage } from "../stripe/accounts";
import type { Onboarding, Transfer } from "../stripe/objects";
import type { State } from "../stripe/state";
import { formatMoment, type Pages, page } from "./page";

export function connectPages(state: State): Pages {
  function withLink(id: string, answer: (link: Onboarding) => Reply): Reply | undefined {
    const link = state.rows.find("onboarding", id);
    return link && (link.expiresAt > state.now() ? answer(link) : redirect(link.refreshUrl));
  }
  return {
    "GET /onboarding/:id": ({ id, language }) => withLink(id, (link) => onboardingPage(link, language)),
    "POST /onboarding/:id/complete": ({ id }) =>
      withLink(id, (link) => {
        setStage(state, link.account, "active");
        return redirect(link.returnUrl);
      }),
    "GET /express/:id": ({ id, language }) => {
      const transfers = state.rows.all("transfer").filter(({ destination }) => destination === id);
      return state.rows.find("v2.core.account", id) && dashboardPage(transfers.reverse(), language);
    },
  };
}

function onboardingPage(link: Onboarding, language: Language): Reply {
  const t = translator(language);
  return page(
    { language, title: t("sandbox.onboarding.title") },
    html`<p>${t("sandbox.onboarding.text")}</p><p class="notice">${t("sandbox.onboarding.notice")}</p>
<form method="post" action="/onboarding/${link.id}/complete"><button>${t("sandbox.onboarding.button")}</button></form>
<a class="back" href="${link.returnUrl}">${t("sandbox.back")}</a>`,
  );
}

function dashboardPage(transfers: Transfer[], language: Language): Reply {
  const t = translator(language);
  const total = transfers.reduce((sum, { amount }) => sum + amount, 0);
  const rows = transfers.map(
    ({ created, description, amount }) =>
      html`<li><span>${formatMoment(new Date(created * 1000), language)}<small>${description}</small></span><b>${formatMoney(amount, language)}</b></li>`,
  );
  return page(
    { language, title: t("sandbox.express.title") },
    html`<p class="amount">${formatMoney(total, language)}</p>
${rows.length > 0 ? html`<ul>${rows}</ul>` : html`<p class="muted">${t("sandbox.express.empty")}</p>`}
<p class="notice">${t("sandbox.express.notice")}</p>`,
  );
}
