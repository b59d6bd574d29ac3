import { Download } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import { Panel } from "@/components/admin/panel";
import { PeriodFields } from "@/components/admin/period-fields";
import { Button } from "@/components/ui/button";
import { SelectField, TextField } from "@/components/ui/fields";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/context/app-context";
import { addDays, today } from "@/lib/core/brussels-time";
import { pagePath } from "@/lib/core/links";
import { requireRole } from "@/lib/web/staff-session";
import { withNotFound } from "@/lib/web/with-not-found";
import { tabTitle } from "../tab-title";

export const generateMetadata = tabTitle("exports");

async function ExportsPage() {
  await requireRole("/staff/exports", "finance");
  const [t, language] = await Promise.all([getTranslations("staff"), getLocale()]);
  const day = today(appContext().clock.now());
  const endOfLastMonth = addDays(`${day.slice(0, 7)}-01`, -1);
  const download = (
    <>
      <SelectField name="dialect" label={t("exports.dialect")} className="col-span-2">
        <option value="belgian">{t("exports.belgian")}</option>
        <option value="plain">{t("exports.plain")}</option>
      </SelectField>
      <Button type="submit" className="col-span-2">
        <Download />
        {t("exports.download")}
      </Button>
    </>
  );
  return (
    <Page>
      <PageHeading title={t("tabs.exports")} />
      <div className="grid gap-6 lg:grid-cols-2">
        <Panel title={t("exports.ledger.title")}>
          <p className="text-muted">{t("exports.ledger.text")}</p>
          <form action={pagePath(language, "/staff/exports/ledger")} className="grid grid-cols-2 gap-4">
            <PeriodFields
              labels={{ from: t("exports.from"), to: t("exports.to") }}
              from={`${endOfLastMonth.slice(0, 7)}-01`}
              to={endOfLastMonth}
            />
            {download}
          </form>
        </Panel>
        <Panel title={t("exports.owners.title")}>
          <p className="text-muted">{t("exports.owners.text")}</p>
          <form action={pagePath(language, "/staff/exports/owners")} className="grid grid-cols-2 gap-4">
            <TextField
              name="year"
              type="number"
              min={2000}
              max={2999}
              label={t("exports.year")}
              defaultValue={day.slice(0, 4)}
              required
            />
            {download}
          </form>
        </Panel>
      </div>
    </Page>
  );
}

export default withNotFound(ExportsPage);
