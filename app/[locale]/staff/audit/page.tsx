import { ScrollText } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import { AuditList } from "@/components/staff/audit-list";
import { SearchBox } from "@/components/staff/search-box";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { roles } from "@/lib/core/actor";
import { pagePath } from "@/lib/core/links";
import { listAudit } from "@/lib/staff/audit-log";
import { attempt, readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("audit");

async function AuditPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireRole("/staff/audit", ...roles);
  const [t, language] = await Promise.all([getTranslations(), getLocale()]);
  const { about, before } = await readQuery(searchParams);
  const { answer, problem } = await attempt(listAudit(appContext(), { actor, about, before }), language);
  return (
    <Page>
      <PageHeading title={t("staff.tabs.audit")} description={t("audit.lead")} />
      <SearchBox
        path="/staff/audit"
        name="about"
        label={t("audit.filter")}
        value={about}
        error={problem?.detail}
      />
      {answer?.entries.length === 0 && (
        <EmptyState icon={ScrollText} title={t("audit.empty.title")} description={t("audit.empty.text")} />
      )}
      {answer && <AuditList entries={answer.entries} />}
      {answer?.nextBefore && (
        <ButtonLink
          variant="secondary"
          href={pagePath(language, "/staff/audit", { about, before: answer.nextBefore })}
        >
          {t("audit.older")}
        </ButtonLink>
      )}
    </Page>
  );
}

export default withNotFound(AuditPage);
