import { redirect } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type NewEndField, NewEndFields } from "@/components/booking/new-end-fields";
import { PassStep } from "@/components/booking/pass-step";
import { StaySummary } from "@/components/booking/stay-summary";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { timeChoices } from "@/components/search/time-fields";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { quoteExtension } from "@/lib/bookings/changes/extend-booking";
import type { ExtensionOffer } from "@/lib/bookings/changes/extension-room";
import { viewExtensionOffer } from "@/lib/bookings/changes/extension-room";
import { addDays, daysBetween } from "@/lib/core/brussels-time";
import { formatDay, formatEnd, formatStay } from "@/lib/core/format-stay";
import { extendPath } from "@/lib/core/links";
import { formatMoney, toDecimal } from "@/lib/core/money";
import type { Stay, StayEnd } from "@/lib/core/stay";
import { attempt } from "@/lib/web/explain-on-page";
import { readQuery } from "@/lib/web/page-query";
import { withNotFound } from "@/lib/web/with-not-found";
import { extend } from "../actions";
import { ChangedInvoicing } from "../changed-invoicing";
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
  const { answer: quote, error } = await attempt(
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
          error={error}
        >
          {error && (
            <Notice tone="warning" className="[form:has([aria-invalid],[data-outcome])_&]:hidden">
              {error.detail}
            </Notice>
          )}
          {quote && (
            <div className="mt-2 grid gap-3 border-t border-line pt-6">
              {repriced && <Notice tone="warning">{t("extend.repriced")}</Notice>}
              <HiddenFields values={{ priced: extendPath(language, pass, quote.stay) }} />
              <StaySummary title={t("extend.difference")} stay={quote.stay} amount={quote.amount} />
              {quote.amount > 0 && <ChangedInvoicing pass={pass} inForm />}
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

interface NewEndPickerProps {
  pass: string;
  /** As it is booked. */
  stay: Stay;
  offer: ExtensionOffer & { longest: Stay };
  chosen: StayEnd;
  error?: { detail: string; field?: string };
  /** The price and its pay button. */
  children: ReactNode;
}

function NewEndPicker({ pass, stay, offer, chosen, error, children }: NewEndPickerProps) {
  const t = useTranslations("pass.extend");
  const language = useLocale();
  const { longest, limit } = offer;
  const days = Array.from({ length: daysBetween(stay.to, longest.to) + 1 }, (_, count) =>
    addDays(stay.to, count),
  );
  const field = (name: NewEndField["name"], label: string, options: NewEndField["options"]): NewEndField => ({
    name,
    label,
    options,
    priced: chosen[name] ?? "",
    error: error?.field === name ? error.detail : undefined,
  });
  const dayOptions = days
    .slice(stay.end_time ? 0 : 1)
    .map((day) => ({ value: day, label: formatDay(day, language) }));
  const timeOptions = timeChoices.end_time.map((time) => ({ value: time, label: time }));
  const fields = [
    field("to", t("lastDay"), dayOptions),
    ...(stay.end_time ? [field("end_time", t("endTime"), timeOptions)] : []),
  ];

  function shortcut(end: StayEnd, label: string, width: string) {
    const href = extendPath(language, pass, end);
    return (
      <ButtonLink
        key={label}
        href={href}
        prefetch={false}
        scroll={false}
        replace
        variant="secondary"
        size="small"
        aria-current={href === extendPath(language, pass, chosen) || undefined}
        className={`${width} min-h-12 aria-[current]:border-accent aria-[current]:bg-accent-soft aria-[current]:ring-1 aria-[current]:ring-accent`}
      >
        {label}
      </ButtonLink>
    );
  }

  return (
    <>
      <div className="flex flex-wrap gap-2">
        {offer.shortcuts.map(({ count, end }) =>
          shortcut(end, t(stay.end_time ? "moreHours" : "moreDays", { count }), "flex-1"),
        )}
        {limit && shortcut(longest, t("until", { end: formatEnd(longest, language) }), "w-full")}
      </div>
      {limit && limit !== error?.detail && <p className="text-sm text-muted">{limit}</p>}
      <NewEndFields path={extendPath(language, pass)} fields={fields} showPrice={t("showPrice")}>
        {children}
      </NewEndFields>
    </>
  );
}
