import { getTranslations } from "next-intl/server";
import { AgreedTerms } from "@/components/booking/agreed-terms";
import { BookingBadge, CaseReport } from "@/components/staff/booking-list";
import { DriverPanel, MoneyPanel, SpotPanel, Timeline } from "@/components/staff/booking-panels";
import { DaysPanel } from "@/components/staff/days-panel";
import { ActionLink, BackLink } from "@/components/staff/links";
import { MonthsPanel } from "@/components/staff/months-panel";
import { OverstayPanels } from "@/components/staff/overstay-panels";
import { Panel } from "@/components/staff/panel";
import { Review } from "@/components/staff/review-list";
import { ThreadPanel } from "@/components/staff/thread-panel";
import { Page, PageHeading } from "@/components/ui/page";
import { StayText } from "@/components/ui/stay-text";
import { appContext } from "@/lib/app-context";
import { caseKindOf } from "@/lib/bookings/cases/problems-and-findings";
import { bookingFilePath } from "@/lib/core/links";
import { viewCaseThread } from "@/lib/staff/support/case-thread";
import { viewBooking } from "@/lib/staff/support/view-booking";
import type { SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";
import { DoneNotice } from "../../../actions/done-notice";

export const generateMetadata = tabTitle("support");

async function BookingFilePage(props: {
  params: Promise<{ reference: string }>;
  searchParams: SearchParams;
}) {
  const params = await props.params;
  const actor = await requireRole(bookingFilePath(params.reference), "support");
  const file = await viewBooking(appContext(), { actor, reference: params.reference });
  const [t, cases] = await Promise.all([getTranslations("staff.booking"), getTranslations("cases")]);
  const { reference, review } = file;
  const thread = file.cases.length > 0 && (await viewCaseThread(appContext(), { actor, reference }));
  return (
    <Page>
      <BackLink path="/staff/support" />
      <DoneNotice searchParams={props.searchParams} />
      <PageHeading title={reference} description={<StayText stay={file.stay} />}>
        <BookingBadge status={file.status} />
      </PageHeading>
      <div className="grid items-start gap-4 lg:grid-cols-2 lg:gap-6">
        <div className="grid min-w-0 gap-4 lg:gap-6">
          {file.cases.map((report) => (
            <Panel
              key={`${report.problem} ${report.openedAt.getTime()}`}
              title={t(report.closedAt ? "closedCase" : "openCase")}
              actions={
                !report.closedAt &&
                report.problem !== "overstay" && (
                  <ActionLink
                    name="close_case"
                    on={{ reference, case: caseKindOf(report.problem) }}
                    variant="primary"
                  />
                )
              }
            >
              <CaseReport {...report} />
              {report.finding && <p>{cases("finding", { finding: cases(`findings.${report.finding}`) })}</p>}
              {report.answer && (
                <p className="whitespace-pre-line">{t("answer", { answer: report.answer })}</p>
              )}
              {report.resolution && <p className="rounded-xl bg-sunken p-3">{report.resolution}</p>}
            </Panel>
          ))}
          <OverstayPanels {...file} />
          {thread && <ThreadPanel {...thread} />}
          <DriverPanel {...file} />
          <DaysPanel {...file} />
          <MonthsPanel {...file} />
          <SpotPanel {...file} />
          <MoneyPanel {...file} />
          <AgreedTerms version={file.termsVersion} />
          {review && (
            <Panel title={t("review")}>
              <Review {...review} reference={reference} offersAction />
            </Panel>
          )}
        </div>
        <Panel title={t("timeline")}>
          <Timeline timeline={file.timeline} />
        </Panel>
      </div>
    </Page>
  );
}

export default withNotFound(BookingFilePage);
