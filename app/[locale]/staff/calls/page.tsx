import { MessagesSquare } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import { CallTables, CallVolume, LatestCalls } from "@/components/staff/call-report";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { roles } from "@/lib/core/actor";
import { pagePath } from "@/lib/core/links";
import { reportCalls } from "@/lib/staff/report-calls";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("calls");

async function CallsPage() {
  const actor = await requireRole("/staff/calls", ...roles);
  const [t, language] = await Promise.all([getTranslations("calls"), getLocale()]);
  const report = await reportCalls(appContext(), { actor });
  return (
    <Page>
      <PageHeading title={t("title")} description={t("lead", { days: report.days.length })} />
      {report.total.calls === 0 ? (
        <EmptyState icon={MessagesSquare} title={t("empty.title")} description={t("empty.text")}>
          <ButtonLink variant="secondary" href={pagePath(language, "/assistants")}>
            {t("empty.try")}
          </ButtonLink>
        </EmptyState>
      ) : (
        <>
          <CallVolume total={report.total} days={report.days} />
          <CallTables report={report} />
          <LatestCalls latest={report.latest} />
        </>
      )}
    </Page>
  );
}

export default withNotFound(CallsPage);
