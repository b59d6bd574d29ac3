import { ScrollText } from "lucide-react";
import { useLocale, useMessages, useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { List } from "@/components/staff/list";
import { Moment } from "@/components/staff/moment";
import { SearchBox } from "@/components/staff/search-box";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { roles } from "@/lib/core/actor";
import { pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { AuditPage } from "@/lib/staff/audit-log";
import { listAudit } from "@/lib/staff/audit-log";
import { describeSubject } from "@/lib/staff/wording";
import { attempt } from "@/lib/web/explain-on-page";
import type { SearchParams } from "@/lib/web/page-query";
import { readQuery } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("audit");

async function AuditLogPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireRole("/staff/audit", ...roles);
  const [t, language] = await Promise.all([getTranslations(), getLocale()]);
  const { about, before } = await readQuery(searchParams);
  const { answer, error } = await attempt(listAudit(appContext(), { actor, about, before }), language);
  return (
    <Page>
      <PageHeading title={t("staff.tabs.audit")} description={t("audit.lead")} />
      <SearchBox
        path="/staff/audit"
        name="about"
        label={t("audit.filter")}
        value={about}
        error={error?.detail}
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

export default withNotFound(AuditLogPage);

type Entry = AuditPage["entries"][number];

/** Their subject is an OAuth client's id, which tells a reader nothing. */
const aboutClients: Entry["action"][] = ["connect_assistant", "disconnect_assistant"];

function AuditList({ entries }: Pick<AuditPage, "entries">) {
  const t = useTranslations();
  const language = useLocale();
  const { audit, cases, staff, staffAssistants } = useMessages();
  const words: Record<string, Record<string, string>> = {
    by: audit.searchedBy,
    draft: staff.actions,
    borne_by: staff.choices,
    ground: staff.choices,
    finding: cases.findings,
    role: staffAssistants.scopes,
  };
  const inWords = (details: Entry["details"]) =>
    Object.entries(details).flatMap(([name, code]) => words[name]?.[String(code)] ?? []);
  return (
    <List>
      {entries.map(({ id, at, email, via, assistant, action, subjects, details: { amount, ...details } }) => (
        <li key={id} className="grid gap-x-6 gap-y-1 sm:grid-cols-[minmax(0,1fr)_auto]">
          <div className="min-w-0 space-y-1">
            <p className="flex flex-wrap items-center gap-2 font-semibold">
              {t(`audit.actions.${action}`)}
              {typeof amount === "number" && <Badge>{formatMoney(amount, language)}</Badge>}
              {via === "assistant" && <Badge tone="warning">{t("audit.via.assistant")}</Badge>}
            </p>
            <p className="text-sm wrap-anywhere empty:hidden">
              {[...inWords(details), assistant && t("audit.assistant", { name: assistant })]
                .filter(Boolean)
                .join(" · ")}
            </p>
            <p className="font-mono text-sm text-muted wrap-anywhere empty:hidden">
              {!aboutClients.includes(action) &&
                subjects.map((subject) => describeSubject(subject, language)).join(" · ")}
            </p>
          </div>
          <p className="flex flex-wrap gap-x-3 text-sm text-muted sm:flex-col sm:text-right">
            <span className="text-ink wrap-anywhere">{email ?? t("audit.via.command_line")}</span>
            <Moment at={at} />
          </p>
        </li>
      ))}
    </List>
  );
}
