import { getLocale, getTranslations } from "next-intl/server";
import { Pager } from "@/components/owner/pager";
import { Deadlines, IncompleteOwners, Messages, NextFile, Totals } from "@/components/staff/dac7-panels";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { AppError } from "@/lib/core/app-error";
import { dac7Path, pagePath } from "@/lib/core/links";
import { viewDac7 } from "@/lib/staff/finance/dac7-report";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";
import { DoneNotice } from "../../actions/done-notice";

export const generateMetadata = tabTitle("dac7");

interface Props {
  params: Promise<{ year?: string }>;
  searchParams: SearchParams;
}

async function Dac7Page({ params, searchParams }: Props) {
  const [{ year: asked }, { page }] = await Promise.all([params, readQuery(searchParams)]);
  const actor = await requireRole(dac7Path(asked), "finance");
  if (asked && !/^2\d{3}$/.test(asked)) throw new AppError("not_found", "general");
  const [t, language] = await Promise.all([getTranslations("dac7"), getLocale()]);
  const view = await viewDac7(appContext(), { actor, year: asked, page });
  const { year } = view.summary;
  return (
    <Page>
      <PageHeading title={t("title", { year: String(year) })} description={t("lead")}>
        {view.years.map((each) => (
          <ButtonLink
            key={each}
            href={pagePath(language, dac7Path(each))}
            prefetch={false}
            size="small"
            variant={each === year ? "primary" : "secondary"}
            aria-current={each === year ? "true" : undefined}
          >
            {each}
          </ButtonLink>
        ))}
      </PageHeading>
      <DoneNotice searchParams={searchParams} />
      <div className="grid gap-6 lg:grid-cols-2">
        <Totals {...view} />
        <Deadlines {...view} />
      </div>
      <NextFile {...view} />
      <Section title={t("files.title")}>
        <Messages {...view} />
      </Section>
      <Section id="incomplete" title={t("incomplete.title")}>
        <IncompleteOwners {...view} />
        <Pager page={view.page} pages={view.pages} path={dac7Path(year)} anchor="incomplete" />
      </Section>
    </Page>
  );
}

export default withNotFound(Dac7Page);
