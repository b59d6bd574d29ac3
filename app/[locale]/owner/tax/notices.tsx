import { getLocale, getTranslations } from "next-intl/server";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { appContext } from "@/lib/app-context";
import type { Actor } from "@/lib/core/actor";
import { today } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { smallEnterpriseLimit } from "@/lib/core/vat";
import { readTaxStanding } from "@/lib/owners/tax/view-tax-details";

/** Missing details with what they mean for her money, and a turnover near the limit. `atForm` stands above the form. */
export async function TaxNotices({ actor, atForm = false }: { actor: Actor; atForm?: boolean }) {
  const [t, language, { isComplete, isHeld, holdStart, turnover }] = await Promise.all([
    getTranslations("tax"),
    getLocale(),
    readTaxStanding(appContext(), { actor }),
  ]);
  const state = isHeld ? "held" : "missing";
  const figures = turnover && {
    year: String(turnover.year),
    amount: formatMoney(turnover.amount, language),
    limit: formatMoney(smallEnterpriseLimit, language),
  };
  const isUrgent = isHeld || holdStart;
  return (
    <>
      {!isComplete && (isUrgent || !atForm) && (
        <Notice role="note" tone={isUrgent ? "warning" : "neutral"} title={t(`notices.${state}.title`)}>
          <p>
            {holdStart
              ? t("notices.missing.deadline", {
                  day: formatDay(today(holdStart), language, { dateStyle: "long" }),
                })
              : t(`notices.${state}.text`)}
          </p>
          {!atForm && (
            <ButtonLink
              href={pagePath(language, "/owner/tax")}
              prefetch={false}
              variant="secondary"
              size="small"
              className="mt-2"
            >
              {t("notices.button")}
            </ButtonLink>
          )}
        </Notice>
      )}
      {turnover && (
        <Notice role="note" tone="warning" title={t(`turnover.${turnover.stage}`, figures)}>
          <p>{t("turnover.text", figures)}</p>
          <p>{t("turnover.advice")}</p>
        </Notice>
      )}
    </>
  );
}
