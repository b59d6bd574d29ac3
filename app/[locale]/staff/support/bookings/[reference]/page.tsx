import { getTranslations } from "next-intl/server";
import { BookingBadge, CaseReport } from "@/components/staff/booking-list";
import { DriverPanel, MoneyPanel, SpotPanel, Timeline } from "@/components/staff/booking-panels";
import { ActionLink, BackLink } from "@/components/staff/links";
import { Panel } from "@/components/staff/panel";
import { Review } from "@/components/staff/review-list";
import { Page, PageHeading } from "@/components/ui/page";
import { StayText } from "@/components/ui/stay-text";
import { appContext } from "@/lib/app-context";
import { bookingFilePath } from "@/lib/core/links";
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
              key={report.openedAt.getTime()}
              title={t(report.closedAt ? "closedCase" : "openCase")}
              actions={
                !report.closedAt && <ActionLink name="close_case" on={{ reference }} variant="primary" />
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
          <DriverPanel {...file} />
          <SpotPanel {...file} />
          <MoneyPanel {...file} />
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
