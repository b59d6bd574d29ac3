import { FileText, Search } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import { DocumentList } from "@/components/staff/document-list";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { SelectField, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading } from "@/components/ui/page";
import { QueryForm } from "@/components/ui/query-form";
import { appContext } from "@/lib/app-context";
import { documentsPath, pagePath } from "@/lib/core/links";
import { deliveryStates, listDocuments } from "@/lib/staff/finance/documents";
import { attempt } from "@/lib/web/explain-on-page";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";
import { DoneNotice } from "../../actions/done-notice";

export const generateMetadata = tabTitle("documents");

async function DocumentsPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireRole(documentsPath, "finance");
  const [t, language] = await Promise.all([getTranslations("staff"), getLocale()]);
  const { query, state, before } = await readQuery(searchParams);
  const context = appContext();
  const { answer, error } = await attempt(listDocuments(context, { actor, query, state, before }), language);
  const empty = query || state || before ? "noMatch" : "empty";
  return (
    <Page>
      <DoneNotice searchParams={searchParams} />
      <PageHeading title={t("tabs.documents")} description={t("documents.lead")} />
      {!context.peppol && <Notice tone="warning">{t("documents.noAccessPoint")}</Notice>}
      <search className="block max-w-3xl">
        <QueryForm
          action={pagePath(language, documentsPath)}
          className="grid grid-cols-[minmax(0,1fr)_auto] items-end gap-x-2 gap-y-3 max-sm:*:first:col-span-2 sm:grid-cols-[3fr_2fr_auto]"
        >
          <TextField
            key={query}
            name="query"
            type="search"
            label={t("documents.query")}
            defaultValue={query}
            autoComplete="off"
            spellCheck={false}
          />
          <SelectField name="state" label={t("documents.state")} defaultValue={state ?? ""}>
            <option value="">{t("documents.all")}</option>
            {deliveryStates.map((each) => (
              <option key={each} value={each}>
                {t(`documents.states.${each}`)}
              </option>
            ))}
          </SelectField>
          <Button type="submit" aria-label={t("search")}>
            <Search />
          </Button>
        </QueryForm>
      </search>
      {error && <Notice tone="danger">{error.detail}</Notice>}
      {answer?.documents.length === 0 && (
        <EmptyState
          icon={FileText}
          title={t(`documents.${empty}.title`)}
          description={t(`documents.${empty}.text`)}
        />
      )}
      {answer && <DocumentList documents={answer.documents} />}
      {answer?.nextBefore && (
        <ButtonLink
          variant="secondary"
          href={pagePath(language, documentsPath, { query, state, before: answer.nextBefore })}
        >
          {t("documents.older")}
        </ButtonLink>
      )}
    </Page>
  );
}

export default withNotFound(DocumentsPage);
