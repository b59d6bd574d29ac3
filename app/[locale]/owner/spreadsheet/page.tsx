import { Download } from "lucide-react";
import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { ColumnGuide } from "@/components/owner/spreadsheet/column-guide";
import { SpreadsheetUpload } from "@/components/owner/spreadsheet/spreadsheet-upload";
import { buttonClasses } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { pagePath } from "@/lib/core/links";
import { importLimits } from "@/lib/owners/spreadsheet/listing-file";
import { ClientTexts } from "@/lib/web/client-texts";
import { requireUser } from "@/lib/web/session";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("spreadsheet"))("title") };
}

export default async function SpreadsheetPage() {
  await requireUser("/owner/spreadsheet");
  const [t, language] = await Promise.all([getTranslations(), getLocale()]);
  return (
    <Page width="medium" className="space-y-8">
      <PageHeading title={t("spreadsheet.title")} description={t("spreadsheet.lead")} />
      <Section title={t("spreadsheet.download.title")}>
        <div className="grid gap-3 sm:flex">
          {(["export", "template"] as const).map((file) => (
            <div key={file} className="grid gap-1 text-center">
              <a
                href={pagePath(language, `/owner/spreadsheet/${file}`, { format: "xlsx" })}
                className={buttonClasses({ variant: "secondary" })}
              >
                <Download />
                {t(`spreadsheet.download.${file}`)}
              </a>
              <a href={pagePath(language, `/owner/spreadsheet/${file}`)} className="link py-2 text-sm">
                {t(`spreadsheet.download.${file}Csv`)}
              </a>
            </div>
          ))}
        </div>
        <p className="text-sm text-muted">{t("spreadsheet.download.private")}</p>
        <ColumnGuide />
      </Section>
      <Section title={t("spreadsheet.upload.title")}>
        <noscript>
          <Notice tone="warning">{t("spreadsheet.upload.needsScript")}</Notice>
        </noscript>
        <ClientTexts namespaces={["spreadsheet"]}>
          <SpreadsheetUpload
            limits={importLimits}
            tooLarge={t("errors.too_large.listing_bytes", importLimits)}
          />
        </ClientTexts>
      </Section>
    </Page>
  );
}
