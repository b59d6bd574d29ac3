import { redirect } from "next/navigation";
import { NewEndPicker } from "@/components/booking/new-end-picker";
import { PassStep } from "@/components/booking/pass-step";
import { StaySummary } from "@/components/booking/stay-summary";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { quoteExtension } from "@/lib/bookings/changes/extend-booking";
import { viewExtensionOffer } from "@/lib/bookings/changes/view-extension-offer";
import { formatStay } from "@/lib/core/format-stay";
import { extendPath } from "@/lib/core/links";
import { formatMoney, toDecimal } from "@/lib/core/money";
import { attempt, readQuery } from "@/lib/web/page-query";
import { withNotFound } from "@/lib/web/with-not-found";
import { extend } from "../actions";
import { loadPass, type PassPageProps, titled } from "../load-pass";

export const generateMetadata = titled("menu.extend");

async function ExtendPage(props: PassPageProps) {
  const { pass, path, view, language, t } = await loadPass(props);
  if (!view.can.extend) redirect(path);
  const offer = await viewExtensionOffer(appContext(), { pass, language });
  const { longest } = offer;
  const step = {
    pass,
    title: t("menu.extend"),
    description: t("extend.booked", { stay: formatStay(view.stay, language) }),
  };
  if (!longest) {
    return (
      <PassStep {...step}>
        <Notice tone="warning">{offer.limit}</Notice>
        <ButtonLink href={offer.elsewherePath} prefetch={false} variant="secondary">
          {t("extend.elsewhere")}
        </ButtonLink>
      </PassStep>
    );
  }

  const { to, end_time = view.stay.end_time, repriced } = await readQuery(props.searchParams);
  const asked = to ? { to, end_time } : (offer.shortcuts[0]?.end ?? longest);
  const { answer: quote, problem } = await attempt(
    quoteExtension(appContext(), { ...asked, pass, language }),
    language,
  );

  return (
    <PassStep {...step}>
      <ActionForm action={extend} className="grid gap-4">
        <HiddenFields values={{ pass }} />
        <NewEndPicker
          pass={pass}
          stay={view.stay}
          offer={{ ...offer, longest }}
          chosen={quote?.stay ?? asked}
          problem={problem}
        >
          {problem && (
            <Notice tone="warning" className="[form:has([aria-invalid],[data-outcome])_&]:hidden">
              {problem.detail}
            </Notice>
          )}
          {quote && (
            <div className="mt-2 grid gap-3 border-t border-line pt-6">
              {repriced && <Notice tone="warning">{t("extend.repriced")}</Notice>}
              <HiddenFields values={{ priced: extendPath(language, pass, quote.stay) }} />
              <StaySummary title={t("extend.difference")} stay={quote.stay} amount={quote.amount} />
              <SubmitButton size="large" name="expected_total" value={toDecimal(quote.amount)}>
                {t(quote.amount > 0 ? "extend.pay" : "extend.free", {
                  amount: formatMoney(quote.amount, language),
                })}
              </SubmitButton>
            </div>
          )}
        </NewEndPicker>
      </ActionForm>
    </PassStep>
  );
}

export default withNotFound(ExtendPage, <UnknownPass />);
