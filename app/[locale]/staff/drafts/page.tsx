import { FilePen } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import { DraftList } from "@/components/staff/drafts";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { roles } from "@/lib/core/actor";
import { pagePath } from "@/lib/core/links";
import { draftLimits } from "@/lib/staff/drafts/draft";
import { listDrafts } from "@/lib/staff/drafts/read-drafts";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("drafts");

async function DraftsPage() {
  const actor = await requireRole("/staff/drafts", ...roles);
  const [t, language, drafts] = await Promise.all([
    getTranslations(),
    getLocale(),
    listDrafts(appContext(), { actor }),
  ]);
  return (
    <Page>
      <PageHeading
        title={t("staff.tabs.drafts")}
        description={t("drafts.lead", { hours: draftLimits.openHours })}
      />
      {drafts.length === 0 && (
        <EmptyState icon={FilePen} title={t("drafts.none.title")} description={t("drafts.none.text")}>
          <ButtonLink variant="secondary" href={pagePath(language, "/staff/assistants")}>
            {t("consent.title")}
          </ButtonLink>
        </EmptyState>
      )}
      <DraftList drafts={drafts} />
    </Page>
  );
}

export default withNotFound(DraftsPage);
