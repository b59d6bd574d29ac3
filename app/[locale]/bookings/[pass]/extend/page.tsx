import { redirect } from "next/navigation";
import { laterEnd, NewEndPicker } from "@/components/booking/new-end-picker";
import { PassStep } from "@/components/booking/pass-step";
import { StaySummary } from "@/components/booking/stay-summary";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { ActionForm } from "@/components/ui/action-form";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import { quoteExtension } from "@/lib/bookings/changes/extend-booking";
import { appContext } from "@/lib/context/app-context";
import { formatStay } from "@/lib/core/format-stay";
import { formatMoney, toDecimal } from "@/lib/core/money";
import { attempt, readQuery } from "@/lib/web/page-query";
import { withNotFound } from "@/lib/web/with-not-found";
import { extend } from "../actions";
import { loadPass, type PassPageProps, titled } from "../load-pass";

export const generateMetadata = titled("menu.extend");

async function ExtendPage(props: PassPageProps) {
  const { pass, path, view, language, t } = await loadPass(props);
  if (!view.can.change) redirect(path);
  const { to, end_time = null } = await readQuery(props.searchParams);
  const chosen = to ? { to, end_time } : laterEnd(view.stay, 1);
  const { answer: quote, problem } = await attempt(
    quoteExtension(appContext(), { pass, ...chosen }),
    language,
  );

  return (
    <PassStep
      pass={pass}
      title={t("menu.extend")}
      description={t("extend.booked", { stay: formatStay(view.stay, language) })}
    >
      <NewEndPicker
        pass={pass}
        stay={view.stay}
        lastDay={view.extendableUntil}
        chosen={chosen}
        problem={problem}
      />
      <div aria-live="polite" className="stale-while-busy">
        {problem && (
          <Notice tone="warning" className="[main:has([aria-invalid])_&]:hidden">
            {problem.detail}
          </Notice>
        )}
        {quote && (
          <ActionForm action={extend} className="grid gap-3 border-t border-line pt-6">
            <HiddenFields
              values={{
                pass,
                to: quote.stay.to,
                end_time: quote.stay.end_time,
                expected_total: toDecimal(quote.amount),
              }}
            />
            <StaySummary title={t("extend.difference")} stay={quote.stay} amount={quote.amount} />
            <SubmitButton size="large">
              {t(quote.amount > 0 ? "extend.pay" : "extend.free", {
                amount: formatMoney(quote.amount, language),
              })}
            </SubmitButton>
          </ActionForm>
        )}
      </div>
    </PassStep>
  );
}

export default withNotFound(ExtendPage, <UnknownPass />);
