import type { Metadata } from "next";
import { getLocale, getMessages, getTranslations } from "next-intl/server";
import { TaxFields } from "@/components/owner/tax-fields";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { listCountries } from "@/lib/core/countries";
import { pagePath } from "@/lib/core/links";
import { operatorName } from "@/lib/legal/legal-documents";
import { readTaxAnswers } from "@/lib/owners/tax/view-tax-details";
import { ClientTexts } from "@/lib/web/client-texts";
import { requireUser } from "@/lib/web/session";
import { setTaxDetailsAction } from "./actions";
import { TaxNotices } from "./notices";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("tax"))("title") };
}

export default async function TaxPage() {
  const context = appContext();
  const actor = await requireUser("/owner/tax");
  const [t, language, { errors }] = await Promise.all([getTranslations("tax"), getLocale(), getMessages()]);
  const { enterprise_number, national_number, foreign_tax_number, other_birth_date, iban } =
    errors.invalid_input;
  return (
    <Page className="*:max-w-2xl">
      <PageHeading title={t("title")} description={t("lead")} />
      <TaxNotices actor={actor} atForm />
      <ClientTexts namespaces={["tax"]}>
        <ActionForm action={setTaxDetailsAction} className="grid gap-8">
          <TaxFields
            answers={await readTaxAnswers(context, { actor })}
            countries={listCountries(language)}
            operator={operatorName(context.settings)}
            errors={{ enterprise_number, national_number, foreign_tax_number, other_birth_date, iban }}
          />
          <SubmitButton className="sm:justify-self-start">{t("form.save")}</SubmitButton>
        </ActionForm>
      </ClientTexts>
      <Card className="mt-10">
        <Section title={t("landRegister.title")}>
          <p className="text-muted">{t("landRegister.lead")}</p>
          <ButtonLink href={pagePath(language, "/owner/tax/spots")} prefetch={false} variant="secondary">
            {t("landRegister.open")}
          </ButtonLink>
        </Section>
      </Card>
    </Page>
  );
}
