"use client";

import { useLocale, useTranslations } from "next-intl";
import { type ComponentProps, useState } from "react";
import { CheckedField, type Verdict } from "@/components/ui/checked-field";
import { Checkbox, ChoiceInput, SelectField, TextField, useTyped } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { formatCompanyNumber, readEnterpriseNumber } from "@/lib/core/company-number";
import { formatMoney } from "@/lib/core/money";
import {
  checkTaxNumber,
  formatIban,
  formatTaxNumber,
  readIban,
  type TaxNumberFault,
} from "@/lib/core/tax-numbers";
import { smallEnterpriseLimit, standardVatPercent, taxStatuses, vatIn } from "@/lib/core/vat";
import type { TaxAnswers } from "@/lib/owners/tax/view-tax-details";

interface TaxFieldsProps {
  answers: TaxAnswers;
  countries: { code: string; name: string }[];
  operator: string;
  /** The sentences with which the server refuses a number. */
  errors: Record<TaxNumberFault | "enterprise_number" | "iban", string>;
}

const examplePrice = 1000;

// The choices themselves show and hide the fields, so also without JavaScript.
const forBusiness = "hidden gap-4 group-has-[[data-business]:checked]/tax:grid";
const forCompany = "hidden group-[:has([data-business]:checked):has([value=company]:checked)]/tax:grid";
const forPerson = "grid gap-4 group-[:has([data-business]:checked):has([value=company]:checked)]/tax:hidden";

export function TaxFields({ answers, countries, operator, errors }: TaxFieldsProps) {
  const t = useTranslations("tax");
  const language = useLocale();
  const [birthDate, setBirthDate] = useState(useTyped("birth_date")?.[0] ?? answers.birth_date);
  const [taxCountry, setTaxCountry] = useState(useTyped("tax_country")?.[0] ?? answers.tax_country);
  const isBelgian = taxCountry === "BE";
  const field = (name: Exclude<keyof TaxAnswers, "tax_status" | "legal_form" | "agrees">) => ({
    name,
    label: t(`fields.${name}`),
    defaultValue: answers[name],
  });
  const verdict = (number: string | undefined, error: string): Verdict =>
    number ? { confirmation: t("form.checks", { number }) } : { error };
  const options = countries.map(({ code, name }) => (
    <option key={code} value={code}>
      {name}
    </option>
  ));
  const figures = {
    limit: formatMoney(smallEnterpriseLimit, language),
    percent: standardVatPercent,
    price: formatMoney(examplePrice, language),
    vat: formatMoney(vatIn(examplePrice), language),
  };

  return (
    <div className="group/tax grid gap-8">
      <Group legend={t("form.status")}>
        {taxStatuses.map((status) => (
          <Choice
            key={status}
            name="tax_status"
            value={status}
            required
            data-business={status === "private" ? undefined : ""}
            defaultChecked={answers.tax_status === status}
            label={t(`statuses.${status}`)}
            text={t(`form.means.${status}`, figures)}
          />
        ))}
        <Notice
          role="note"
          tone="warning"
          title={t("form.liableTitle")}
          className="group-has-[[data-business]:checked]/tax:hidden"
        >
          {t("form.liable", figures)}
        </Notice>
        {answers.tax_status && <p className="text-sm text-muted">{t("form.change")}</p>}
      </Group>

      <Group legend={t("form.legalForm")} className={forBusiness}>
        {(["person", "company"] as const).map((form) => (
          <Choice
            key={form}
            name="legal_form"
            value={form}
            defaultChecked={answers.legal_form === form}
            label={t(`legalForms.${form}`)}
          />
        ))}
      </Group>

      <Group legend={t("form.who")}>
        <div className={forCompany}>
          <TextField {...field("company_name")} autoComplete="organization" />
        </div>
        <div className={forBusiness}>
          <CheckedField
            {...field("enterprise_number")}
            hint={t("hints.enterprise_number")}
            digits={10}
            check={(typed) => {
              const number = readEnterpriseNumber(typed);
              return verdict(
                number && formatCompanyNumber({ number, country: "BE" }),
                errors.enterprise_number,
              );
            }}
          />
        </div>
        <div className={forPerson}>
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField {...field("first_name")} autoComplete="given-name" />
            <TextField {...field("last_name")} autoComplete="family-name" />
            <TextField
              {...field("birth_date")}
              type="date"
              autoComplete="bday"
              onChange={({ target }) => setBirthDate(target.value)}
            />
            <SelectField {...field("tax_country")} onChange={({ target }) => setTaxCountry(target.value)}>
              {options}
            </SelectField>
          </div>
          <CheckedField
            {...field("tax_number")}
            label={t(isBelgian ? "fields.national_number" : "fields.tax_number")}
            hint={t(isBelgian ? "hints.national_number" : "hints.tax_number")}
            digits={isBelgian ? 11 : undefined}
            check={(typed) => {
              const { number, fault } = checkTaxNumber(typed, {
                country: taxCountry,
                birthDate: birthDate || null,
              });
              if (fault) return { error: errors[fault] };
              return isBelgian ? verdict(formatTaxNumber(number, "BE"), "") : {};
            }}
          />
          <p className="text-sm text-muted">{t("hints.private")}</p>
        </div>
      </Group>

      <Group legend={t("form.where")}>
        <TextField {...field("street")} hint={t("hints.street")} autoComplete="address-line1" required />
        <div className="grid grid-cols-[7rem_1fr] gap-4">
          <TextField {...field("postcode")} autoComplete="postal-code" required />
          <TextField {...field("city")} autoComplete="address-level2" required />
        </div>
        <SelectField {...field("country")} autoComplete="country">
          {options}
        </SelectField>
        <CheckedField
          {...field("iban")}
          hint={t("hints.iban")}
          autoCapitalize="characters"
          check={(typed) => {
            const iban = readIban(typed);
            return verdict(iban && formatIban(iban), errors.iban);
          }}
        />
      </Group>

      <div className={forBusiness}>
        <Checkbox
          name="agrees"
          label={t("fields.agrees", { operator })}
          hint={t("hints.agrees")}
          defaultChecked={answers.agrees}
        />
      </div>
    </div>
  );
}

function Group({
  legend,
  className = "grid gap-4",
  children,
}: ComponentProps<"fieldset"> & { legend: string }) {
  return (
    <fieldset className={`min-w-0 ${className}`}>
      <legend className="mb-3 text-xl font-bold tracking-tight">{legend}</legend>
      {children}
    </fieldset>
  );
}

function Choice({ label, text, ...input }: ComponentProps<"input"> & { label: string; text?: string }) {
  return (
    <label className="grid cursor-pointer grid-cols-[auto_1fr] gap-x-3 gap-y-1 rounded-2xl border border-line-strong p-4 transition-colors hover:border-ink has-checked:border-accent has-checked:bg-accent-soft has-checked:ring-1 has-checked:ring-accent">
      <ChoiceInput type="radio" className="mt-0.5 size-5" {...input} />
      <span className="min-w-0 font-semibold">{label}</span>
      {text && <span className="col-start-2 min-w-0 text-sm text-muted">{text}</span>}
    </label>
  );
}
