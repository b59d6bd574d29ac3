import { CircleCheck } from "lucide-react";
import { getTranslations } from "next-intl/server";
import { ProblemLists } from "@/components/staff/problem-lists";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { countOpen, listProblems } from "@/lib/staff/finance/list-problems";
import type { SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";
import { DoneNotice } from "../actions/done-notice";

export const generateMetadata = tabTitle("problems");

async function ProblemsPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireRole("/staff/problems", "finance");
  const [t, problems] = await Promise.all([getTranslations("staff"), listProblems(appContext(), { actor })]);
  const count = countOpen(problems);
  return (
    <Page className="*:max-w-3xl">
      <DoneNotice searchParams={searchParams} />
      <PageHeading title={t("tabs.problems")} description={count > 0 && t("problems.count", { count })} />
      {count === 0 && (
        <EmptyState
          icon={CircleCheck}
          title={t("problems.none.title")}
          description={t("problems.none.text")}
        />
      )}
      <ProblemLists {...problems} />
    </Page>
  );
}

export default withNotFound(ProblemsPage);
