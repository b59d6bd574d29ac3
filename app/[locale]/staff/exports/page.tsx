import { Download } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import { StaffLink } from "@/components/staff/links";
import { Panel } from "@/components/staff/panel";
import { Button } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/fields";
import { Page, PageHeading } from "@/components/ui/page";
import { QueryForm } from "@/components/ui/query-form";
import { appContext } from "@/lib/app-context";
import { addDays, today } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { parseLedgerInput, parseTotalsInput } from "@/lib/staff/finance/export-books";
import { parsePeriodExport } from "@/lib/staff/finance/periods/export-period";
import { explainOnPage } from "@/lib/web/explain-on-page";
import { type PageQuery, readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("exports");

const dayField = { type: "date", required: true, className: "max-sm:col-span-2" };

/** A download that is refused comes back here, with its query and the name of its `file`. */
function errorIn(query: PageQuery, language: Language) {
  try {
    if (query.file === "ledger") parseLedgerInput(query);
    if (query.file === "owners") parseTotalsInput(query);
    if (query.file === "books") parsePeriodExport(query);
    return undefined;
  } catch (error) {
    return explainOnPage(error, language);
  }
}

async function ExportsPage({ searchParams }: { searchParams: SearchParams }) {
  await requireRole("/staff/exports", "finance");
  const [t, language, query] = await Promise.all([
    getTranslations("staff"),
    getLocale(),
    readQuery(searchParams),
  ]);
  const error = errorIn(query, language);
  const field = (name: string, usual: string, file = query.file) => ({
    name,
    defaultValue: query[name] ?? usual,
    error: error?.field === name && file === query.file ? (error.besideField ?? error.detail) : undefined,
  });
  const day = today(appContext().clock.now());
  const endOfLastMonth = addDays(`${day.slice(0, 7)}-01`, -1);
  const downloadAs = (label: string) => (
    <>
      <SelectField {...field("dialect", "belgian")} label={t("exports.dialect")} className="col-span-2">
        <option value="belgian">{t("exports.belgian")}</option>
        <option value="plain">{t("exports.plain")}</option>
      </SelectField>
      <Button type="submit" className="col-span-2">
        <Download />
        {label}
      </Button>
    </>
  );
  const download = downloadAs(t("exports.download"));
  const days = (file: string) => (
    <>
      <TextField
        {...dayField}
        {...field("from", `${endOfLastMonth.slice(0, 7)}-01`, file)}
        label={t("exports.from")}
      />
      <TextField {...dayField} {...field("to", endOfLastMonth, file)} label={t("exports.to")} />
    </>
  );
  return (
    <Page>
      <PageHeading title={t("tabs.exports")} />
      <div className="grid gap-6 lg:grid-cols-2">
        <Panel title={t("exports.ledger.title")}>
          <p className="text-muted">{t("exports.ledger.text")}</p>
          <QueryForm
            download
            action={pagePath(language, "/staff/exports/ledger")}
            className="grid grid-cols-2 gap-4"
          >
            {days("ledger")}
            {download}
          </QueryForm>
        </Panel>
        <Panel title={t("exports.books.title")}>
          <p className="text-muted">{t("exports.books.text")}</p>
          <QueryForm
            download
            action={pagePath(language, "/staff/exports/books")}
            className="grid grid-cols-2 gap-4"
          >
            {days("books")}
            {downloadAs(t("exports.books.download"))}
          </QueryForm>
        </Panel>
        <Panel title={t("exports.owners.title")}>
          <p className="text-muted">{t("exports.owners.text")}</p>
          <StaffLink path="/staff/finance" className="link">
            {t("exports.owners.compare")}
          </StaffLink>
          <QueryForm
            download
            action={pagePath(language, "/staff/exports/owners")}
            className="grid grid-cols-2 gap-4"
          >
            <TextField
              {...field("year", day.slice(0, 4))}
              type="number"
              min={2000}
              max={2999}
              label={t("exports.year")}
              required
            />
            {download}
          </QueryForm>
        </Panel>
      </div>
    </Page>
  );
}

export default withNotFound(ExportsPage);
