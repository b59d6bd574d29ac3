import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Checkbox, TextField } from "@/components/ui/fields";
import { type OptionList, optionList } from "@/components/ui/option-list";
import { SubmitButton } from "@/components/ui/submit-button";
import { type Company, formatAddress, formatCompanyNumber } from "@/lib/core/company";
import { countryName, listCountries } from "@/lib/core/countries";
import type { Language } from "@/lib/core/language";
import { CountryAndNumber, KnownCompany } from "./company-inputs";

const countryLists: Partial<Record<Language, OptionList>> = {};

function countryOptions(language: Language): OptionList {
  countryLists[language] ??= optionList(listCountries(language).map(({ code, name }) => [code, name]));
  return countryLists[language];
}

interface CompanyFieldsProps {
  company?: Company;
  /** Follows the fields, and is folded away with them. */
  children?: ReactNode;
}

/** None is `required`, because a browser would refuse the form over a field that is folded away. */
export function CompanyFields({ company, children }: CompanyFieldsProps) {
  const t = useTranslations("company");
  const fault = useTranslations("errors.invalid_input");
  const language = useLocale();
  const fields = (
    <div className="grid grid-cols-1 gap-4">
      <TextField
        name="company.name"
        label={t("name")}
        defaultValue={company?.name}
        autoComplete="organization"
      />
      <CountryAndNumber
        country={company?.country ?? "BE"}
        number={company && formatCompanyNumber(company)}
        texts={{
          country: t("country"),
          belgian: { label: t("enterpriseNumber"), error: fault("enterprise_number") },
          foreign: { label: t("vatNumber"), error: fault("company_number") },
        }}
        countries={countryOptions(language)}
      />
      <TextField
        name="company.street"
        label={t("street")}
        defaultValue={company?.street}
        autoComplete="billing address-line1"
      />
      <div className="grid grid-cols-[7rem_1fr] gap-x-3 gap-y-4 has-aria-invalid:grid-cols-1">
        <TextField
          name="company.postcode"
          label={t("postcode")}
          defaultValue={company?.postcode}
          autoComplete="billing postal-code"
        />
        <TextField
          name="company.city"
          label={t("city")}
          defaultValue={company?.city}
          autoComplete="billing address-level2"
        />
      </div>
      <p className="-mt-2 text-sm text-muted">{t("remembered")}</p>
      {children}
    </div>
  );
  if (!company) return fields;
  return (
    <KnownCompany
      key={JSON.stringify(company)}
      summary={<CompanyLines company={company} />}
      change={t("change")}
    >
      {fields}
    </KnownCompany>
  );
}

export function CompanyLines({ company }: { company: Company }) {
  const language = useLocale();
  const abroad = company.country !== "BE" && `, ${countryName(company.country, language)}`;
  return (
    <span className="block min-w-0 wrap-anywhere *:block">
      <bdi className="font-semibold">{company.name}</bdi>{" "}
      <span className="text-sm">{formatCompanyNumber(company)}</span>{" "}
      <span className="text-sm">
        {formatAddress(company)}
        {abroad}
      </span>
    </span>
  );
}

/** In the booking form. One checkbox both shows the company and sends it, so it is never sent unseen. */
export function CompanyChoice({ company, isLeftOff }: { company?: Company; isLeftOff?: boolean }) {
  const t = useTranslations("company");
  return (
    <div className="group/company grid grid-cols-1 gap-2">
      <Checkbox
        key={String(Boolean(company))}
        name="for_company"
        label={t("forCompany")}
        defaultChecked={company && !isLeftOff}
      />
      <div className="hidden group-has-[input:checked]/company:block">
        <CompanyFields company={company} />
      </div>
    </div>
  );
}

/** A form of its own, because Enter in a field presses a form's first button. */
export function ForgetCompany({ company, action }: { company: Company; action: FormAction }) {
  const t = useTranslations("company");
  return (
    <ActionForm action={action} className="grid justify-items-center gap-2">
      <SubmitButton variant="quiet" size="small" className="underline underline-offset-4 wrap-anywhere">
        {t("forget", { name: company.name })}
      </SubmitButton>
    </ActionForm>
  );
}
