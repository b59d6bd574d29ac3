import { ArrowUpRight, Wallet } from "lucide-react";
import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { EarningRow, EarningsTotals, EarningsYear } from "@/components/owner/earnings-overview";
import { Pager } from "@/components/owner/pager";
import { PayoutSetup } from "@/components/owner/payout-setup";
import { ActionForm } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { today } from "@/lib/core/brussels-time";
import { formatMoney } from "@/lib/core/money";
import { viewEarnings } from "@/lib/payouts/earnings/view-earnings";
import { payoutTerms } from "@/lib/payouts/schedule";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";
import { TaxNotices } from "../tax/notices";
import { openDashboardAction, startOnboardingAction } from "./actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("navigation"))("earnings") };
}

export default async function EarningsPage({ searchParams }: { searchParams: SearchParams }) {
  const context = appContext();
  const actor = await requireUser("/owner/earnings");
  const [t, language, query] = await Promise.all([getTranslations(), getLocale(), readQuery(searchParams)]);
  const view = await viewEarnings(context, { actor, year: query.year, page: query.page });
  const { account, earnings } = view;
  const { hoursAfterStay: hours, minimum } = payoutTerms;
  const rule = t("earnings.rule", { hours, minimum: formatMoney(minimum, language) });
  const thisYear = today(context.clock.now()).slice(0, 4);

  return (
    <Page>
      <PageHeading title={t("navigation.earnings")}>
        {account === "ready" && (
          <ActionForm action={openDashboardAction} className="grid justify-items-start gap-3">
            <SubmitButton variant="secondary" size="small" icon={<ArrowUpRight />}>
              {t("earnings.dashboard")}
            </SubmitButton>
          </ActionForm>
        )}
      </PageHeading>
      {account === "ready" && query.setup === "ready" && (
        <Notice tone="success">{t("earnings.returned.ready")}</Notice>
      )}
      {(query.setup === "expired" || query.setup === "unknown") && (
        <Notice tone="warning">{t(`earnings.returned.${query.setup}`)}</Notice>
      )}
      {account !== "ready" && <PayoutSetup state={account} start={startOnboardingAction} />}
      <TaxNotices actor={actor} />
      {earnings.length === 0 ? (
        <EmptyState icon={Wallet} title={t("earnings.empty")} description={rule} />
      ) : (
        <>
          <EarningsTotals totals={view.totals} />
          <div className="grid grid-cols-1 items-start gap-8 lg:grid-cols-2 lg:gap-10">
            <EarningsYear year={view.year} years={view.years} months={view.months} />
            <Section id="bookings" title={t("earnings.bookings")} className="scroll-mt-4">
              <p className="text-sm text-muted">{rule}</p>
              <ul className="divide-y divide-line pt-2">
                {earnings.map((earning) => (
                  <EarningRow key={earning.reference} earning={earning} minimum={minimum} year={thisYear} />
                ))}
              </ul>
              <Pager
                page={view.page}
                pages={view.pages}
                path="/owner/earnings"
                query={{ year: query.year }}
                anchor="bookings"
              />
            </Section>
          </div>
        </>
      )}
    </Page>
  );
}
