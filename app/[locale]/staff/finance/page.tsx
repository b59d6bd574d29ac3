import { ChartColumn } from "lucide-react";
import { getTranslations } from "next-intl/server";
import { LossList, OtherBalances, StripeComparison } from "@/components/staff/finance-balance";
import { FigureChart, FigureTiles, MonthTable, TotalsComparison } from "@/components/staff/finance-figures";
import { StaffLink } from "@/components/staff/links";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { isStaff } from "@/lib/core/actor";
import { compareOwnerTotals } from "@/lib/staff/finance/compare-owner-totals";
import { countOpen, listProblems } from "@/lib/staff/finance/list-problems";
import { listLosingPayments } from "@/lib/staff/finance/margin";
import { readFigures } from "@/lib/staff/finance/read-figures";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("finance");

async function FinancePage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireRole("/staff/finance", "finance");
  const context = appContext();
  const { page } = await readQuery(searchParams);
  const [t, figures, losses, comparisons, problems] = await Promise.all([
    getTranslations("staff"),
    readFigures(context, { actor }),
    listLosingPayments(context, { actor, page }),
    compareOwnerTotals(context, { actor }),
    listProblems(context, { actor }),
  ]);
  const { months } = figures;
  const count = countOpen(problems);
  return (
    <Page>
      <PageHeading title={t("tabs.finance")} />
      {count > 0 && (
        <Notice tone="warning">
          <StaffLink path="/staff/problems" className="font-semibold underline underline-offset-4">
            {t("problems.count", { count })}
          </StaffLink>
        </Notice>
      )}
      <FigureTiles {...figures} />
      <div className="grid gap-6 lg:grid-cols-2">
        <StripeComparison stripe={figures.stripe} />
        <OtherBalances balances={figures.balances} />
      </div>
      {months.some(({ charged, owedToOwners, fees }) => charged || owedToOwners || fees) ? (
        <>
          <div className="grid items-start gap-6 lg:grid-cols-2">
            <FigureChart
              title={t("finance.revenueChart")}
              months={months}
              series={["commission", "ownersShare"]}
            />
            <FigureChart
              title={t("finance.owedChart")}
              months={months}
              series={["owedToOwners", "owedToDrivers"]}
            />
          </div>
          <MonthTable of="money" months={months} />
          <MonthTable of="margin" months={months} />
          <LossList {...losses} opensFiles={isStaff(actor, "support")} />
          {comparisons.map((comparison) => (
            <TotalsComparison key={comparison.year} {...comparison} />
          ))}
        </>
      ) : (
        <EmptyState icon={ChartColumn} title={t("finance.none.title")} description={t("finance.none.text")} />
      )}
    </Page>
  );
}

export default withNotFound(FinancePage);
