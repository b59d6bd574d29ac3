import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { LegalPage } from "@/components/ui/legal-page";
import { getTerms } from "@/lib/legal/legal-documents";
import { publicContext } from "@/lib/public-context";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("navigation"))("terms") };
}

export default async function TermsPage() {
  const t = await getTranslations("legal");
  const { version, title, sections } = getTerms(publicContext(), { language: await getLocale() });
  return <LegalPage title={title} sections={sections} description={t("version", { version })} />;
}
