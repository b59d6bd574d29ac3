import { Download } from "lucide-react";
import type { Metadata } from "next";
import { useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { ImportOutcome } from "@/components/owner/spreadsheet/import-outcome";
import { SpreadsheetUpload } from "@/components/owner/spreadsheet/spreadsheet-upload";
import { buttonClasses } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { pagePath } from "@/lib/core/links";
import { spotFeatures, spotTypes } from "@/lib/core/spot";
import { maxDatePrices } from "@/lib/listings/date-prices";
import { findIncompleteDetails } from "@/lib/owners/owner-details";
import { requiredColumns } from "@/lib/owners/spreadsheet/check-rows";
import { importLimits } from "@/lib/owners/spreadsheet/import-listings";
import { maxUploadPins, viewUpload } from "@/lib/owners/spreadsheet/upload-listings";
import { ClientTexts } from "@/lib/web/client-texts";
import type { SearchParams } from "@/lib/web/page-query";
import { readQuery } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";
import { confirmUploadAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("spreadsheet"))("title") };
}

export default async function SpreadsheetPage({ searchParams }: { searchParams: SearchParams }) {
  const context = appContext();
  const { upload: id, page } = await readQuery(searchParams);
  const actor = await requireUser(pagePath(undefined, "/owner/spreadsheet", { upload: id }));
  const upload = await viewUpload(context, { actor, id });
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
        <ClientTexts namespaces={["spreadsheet", "map"]}>
          <SpreadsheetUpload
            key={`${id} ${upload?.report.saved}`}
            fileName={upload?.fileName}
            limits={importLimits}
            tooLarge={t("errors.too_large.listing_bytes", importLimits)}
          >
            {upload ? (
              <ImportOutcome
                {...upload}
                page={page}
                styleUrl={context.settings.MAP_STYLE_URL}
                confirm={confirmUploadAction}
                incompleteDetails={await findIncompleteDetails(context, { actor })}
              />
            ) : (
              id && <Notice tone="warning">{t("errors.invalid_input.listing_upload_gone")}</Notice>
            )}
          </SpreadsheetUpload>
        </ClientTexts>
      </Section>
    </Page>
  );
}

function ColumnGuide() {
  const t = useTranslations("spreadsheet.guide");
  const rows = [
    [requiredColumns.join(", "), t("required")],
    ["reference", t("reference")],
    ["latitude, longitude", t("point", { maxPins: maxUploadPins })],
    ["day_price, hour_price, weekend_price, week_price", t("prices")],
    ["month_price", t("month")],
    ["date_prices", t("dates", { max: maxDatePrices })],
    ["opening_hours", t("hours")],
    ["max_length_cm, max_width_cm, max_height_cm", t("sizes")],
    ["type", t("type", { choices: spotTypes.join(", ") })],
    ["features", t("features", { choices: spotFeatures.join(", ") })],
    ["house_number, directions, access_code", t("private")],
  ];
  return (
    <Disclosure title={t("title")}>
      <dl className="space-y-3 text-[0.9375rem]">
        {rows.map(([columns, text]) => (
          <div key={columns}>
            <dt translate="no" className="font-semibold">
              {columns}
            </dt>
            <dd className="text-muted">{text}</dd>
          </div>
        ))}
      </dl>
      <p className="text-[0.9375rem]">{t("kept")}</p>
    </Disclosure>
  );
}
