import { ChevronLeft, ChevronRight } from "lucide-react";
import { getLocale, getTranslations } from "next-intl/server";
import { PeriodList, VatTable } from "@/components/staff/period-panels";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { monthOrQuarterInput, quarterOf } from "@/lib/core/book-periods";
import { addDays, today } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { pagePath, periodsPath } from "@/lib/core/links";
import { operatorAsSeller } from "@/lib/invoices/operator";
import { listPeriodsAround } from "@/lib/staff/finance/periods/close-period";
import { readVatReport } from "@/lib/staff/finance/periods/vat-figures";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";
import { DoneNotice } from "../../actions/done-notice";

export const generateMetadata = tabTitle("periods");

async function PeriodsPage({ searchParams }: { searchParams: SearchParams }) {
  const query = await readQuery(searchParams);
  const actor = await requireRole(pagePath(undefined, periodsPath, query), "finance");
  const context = appContext();
  const [t, language, report] = await Promise.all([
    getTranslations("staff"),
    getLocale(),
    readVatReport(context, { actor, period: monthOrQuarterInput.safeParse(query.period).data?.name }),
  ]);
  const { lastClosed, firstOpen } = report.progress;
  const now = context.clock.now();
  const periods = listPeriodsAround(report.period.from, report.progress, now);
  const [{ from, to }] = periods;
  const linkTo = (day: string) =>
    ({
      href: pagePath(language, periodsPath, { period: quarterOf(day) }),
      prefetch: false,
      variant: "secondary",
      size: "small",
    }) as const;
  return (
    <Page>
      <PageHeading
        title={t("periods.title")}
        description={
          lastClosed
            ? t("periods.closedUntil", { day: formatDay(lastClosed, language, { dateStyle: "long" }) })
            : t("periods.noneClosed")
        }
      />
      <DoneNotice searchParams={searchParams} />
      {!operatorAsSeller(context.settings) && <Notice tone="warning">{t("periods.noOperator")}</Notice>}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {firstOpen && (lastClosed || firstOpen < from) && (
          <ButtonLink {...linkTo(addDays(from, -1))}>
            <ChevronLeft />
            {t("periods.earlier")}
          </ButtonLink>
        )}
        {to < today(now) && (
          <ButtonLink {...linkTo(addDays(to, 1))}>
            {t("periods.later")}
            <ChevronRight />
          </ButtonLink>
        )}
      </div>
      <div className="grid items-start gap-6 lg:grid-cols-2">
        <VatTable {...report} />
        <PeriodList periods={periods} shown={report.period.name} />
      </div>
    </Page>
  );
}

export default withNotFound(PeriodsPage);
