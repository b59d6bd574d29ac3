import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { LegalPage } from "@/components/ui/legal-page";
import { AppError } from "@/lib/core/app-error";
import { terms } from "@/lib/core/terms";
import { getTerms, termsVersions } from "@/lib/legal/legal-documents";
import { publicContext } from "@/lib/public-context";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { withNotFound } from "@/lib/web/with-not-found";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("navigation"))("terms") };
}

async function TermsPage({ searchParams }: { searchParams: SearchParams }) {
  const [t, language, query] = await Promise.all([
    getTranslations("legal"),
    getLocale(),
    readQuery(searchParams),
  ]);
  if (query.version && !termsVersions.includes(query.version)) throw new AppError("not_found", "general");
  const { version, title, sections } = getTerms(publicContext(), { language, version: query.version });
  const description = t("version", { version }) + (version === terms.version ? "" : `. ${t("earlier")}`);
  return <LegalPage title={title} sections={sections} description={description} />;
}

export default withNotFound(TermsPage);
