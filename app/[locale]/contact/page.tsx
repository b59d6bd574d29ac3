import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { pagePath } from "@/lib/core/links";
import { operatorName } from "@/lib/legal/legal-documents";
import { publicContext } from "@/lib/public-context";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("navigation"))("contact") };
}

export default async function ContactPage() {
  const [language, t] = await Promise.all([getLocale(), getTranslations()]);
  const { settings } = publicContext();
  const { OPERATOR_EMAIL: email, OPERATOR_ADDRESS: address, OPERATOR_COMPANY_NUMBER: number } = settings;
  return (
    <Page width="medium">
      <PageHeading title={t("navigation.contact")} />
      <Card>
        <Section title={t("legal.contact.booking")}>
          <p>{t("legal.contact.usePass")}</p>
          <ButtonLink href={pagePath(language, "/bookings")}>{t("navigation.myBookings")}</ButtonLink>
        </Section>
      </Card>
      <Card>
        <Section title={operatorName(settings)}>
          <address className="space-y-1 not-italic">
            {address && <p>{address}</p>}
            {number && <p>{t("legal.contact.companyNumber", { number })}</p>}
            {email ? (
              <a href={`mailto:${email}`} className="font-medium text-accent underline underline-offset-2">
                {email}
              </a>
            ) : (
              <p className="text-muted">{t("legal.contact.noAddress")}</p>
            )}
          </address>
        </Section>
      </Card>
    </Page>
  );
}
