import { CalendarCheck, LockKeyhole, ReceiptText, Timer, Undo2 } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { StayText } from "@/components/ui/stay-text";
import { SubmitButton } from "@/components/ui/submit-button";
import type { Company } from "@/lib/core/company";
import { formatInstant } from "@/lib/core/format-stay";
import type { CarriedSearch } from "@/lib/core/links";
import { messageLimits } from "@/lib/core/message-limits";
import { formatMoney } from "@/lib/core/money";
import { repeatOf } from "@/lib/core/repeat";
import { periodOf, stayQuery } from "@/lib/core/stay";
import { isFreeToCancel, terms } from "@/lib/core/terms";
import { standardVatPercent } from "@/lib/core/vat";
import type { QuotedSpot } from "@/lib/search/get-spot";
import type { Invoicing } from "@/lib/tax/letting";
import { CompanyChoice } from "./company-fields";
import { PlateField } from "./plate-field";
import { RememberedFields } from "./remembered-fields";
import { RenewalClause } from "./renewal-clause";

interface BookingFormProps {
  action: FormAction;
  quote: QuotedSpot;
  search: CarriedSearch;
  now: Date;
  /** Names a browser that has no cookie yet, so that even its first double click is one booking. */
  newBrowserId: string;
  holdMinutes: number;
  /** What she has given before. */
  details: { email?: string; plate?: string; phone?: string | null };
  /** The one that her device remembers. */
  company?: Company;
  isCompanyLeftOff: boolean;
  invoice: Invoicing;
  /** What she must read before she pays. */
  children?: ReactNode;
}

export function BookingForm({
  action,
  quote,
  search,
  now,
  newBrowserId,
  holdMinutes,
  details,
  company,
  isCompanyLeftOff,
  invoice,
  children,
}: BookingFormProps) {
  const t = useTranslations("checkout.form");
  const aboutInvoice = useTranslations("spot.invoice");
  const language = useLocale();
  const { total } = quote.price;
  const amount = formatMoney(total, language);
  const startsAt = periodOf(quote).start;
  const kind = ({ once: "", weekly: "weekly.", monthly: "monthly." } as const)[repeatOf(quote)];

  return (
    <ActionForm action={action} aria-label={t("title")} className="grid gap-4 border-t border-line pt-4">
      <HiddenFields
        values={{
          ...search,
          spot_id: quote.id,
          ...stayQuery(quote),
          expected_total: total,
          expected_invoice: invoice,
          newBrowserId,
        }}
      />
      <RememberedFields>
        <TextField
          name="email"
          type="email"
          autoComplete="email"
          defaultValue={details.email}
          required
          label={t("email")}
          hint={t("emailHint")}
        />
        <div className="grid grid-cols-2 gap-x-3 gap-y-4 has-aria-invalid:grid-cols-1">
          <PlateField plate={details.plate} />
          <TextField
            name="phone"
            type="tel"
            autoComplete="tel"
            defaultValue={details.phone ?? undefined}
            label={t("phone")}
          />
          <p className="col-span-full -mt-2 text-sm text-muted">
            {t("phoneHint", { hours: messageLimits.phoneHoursBeforeStart, grace: terms.graceHoursAfterEnd })}
          </p>
        </div>
      </RememberedFields>
      <CompanyChoice company={company} isLeftOff={isCompanyLeftOff} />
      <ul className="space-y-2 rounded-xl bg-sunken p-3.5 text-sm [&_svg]:size-4.5 [&_svg]:shrink-0 [&_svg]:text-accent">
        <li className="flex gap-2.5">
          <ReceiptText />
          {aboutInvoice(invoice, { percent: standardVatPercent })}
        </li>
        <li className="flex gap-2.5">
          <Undo2 />
          {isFreeToCancel({ startsAt, codeShownAt: null }, now)
            ? t(`${kind}freeCancellation`, { until: formatInstant(startsAt, language) })
            : t(`${kind}noFreeCancellation`)}
        </li>
        <li className="flex gap-2.5">
          <Timer />
          {t("hold", { minutes: holdMinutes })}
        </li>
        <li className="flex gap-2.5 font-bold">
          <CalendarCheck />
          <span>
            <StayText stay={quote} />
          </span>
        </li>
      </ul>
      {children}
      {quote.monthly && <RenewalClause firstDay={quote.from} amount={amount} />}
      <SubmitButton size="large" icon={<LockKeyhole />}>
        {t(quote.monthly ? "payMonthly" : "pay", { amount })}
      </SubmitButton>
      <p className="-mt-1 text-center text-xs text-muted">{t("methods")}</p>
    </ActionForm>
  );
}
