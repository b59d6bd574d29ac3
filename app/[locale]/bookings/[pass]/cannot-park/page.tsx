import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import { BookingThread } from "@/app/[locale]/thread/booking-thread";
import { ReportForm } from "@/components/booking/feedback-forms";
import { OtherSpots } from "@/components/booking/other-spots";
import { CaseNotice } from "@/components/booking/pass-notices";
import { PassStep } from "@/components/booking/pass-step";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { CallLink } from "@/components/thread/call-link";
import { appContext } from "@/lib/app-context";
import { listAlternatives } from "@/lib/bookings/cases/report-cannot-park";
import { viewOwnerPhone } from "@/lib/bookings/messages/view-thread";
import { withNotFound } from "@/lib/web/with-not-found";
import { report } from "../actions";
import { loadPass, type PassPageProps, titled } from "../load-pass";

export const generateMetadata = titled("menu.report");

async function CannotParkPage(props: PassPageProps) {
  const { pass, path, view, language, t } = await loadPass(props);
  if (!view.hasOpenCase) {
    if (!view.can.report) redirect(path);
    return (
      <PassStep pass={pass} title={t("menu.report")} description={t("report.text", { phase: view.phase })}>
        <ReportForm pass={pass} action={report} />
      </PassStep>
    );
  }

  const thread = await getTranslations("thread");
  const ownerPhone = await viewOwnerPhone(appContext(), { pass });
  const alternatives = view.can.parkElsewhere && (await listAlternatives(appContext(), { pass, language }));
  return (
    <PassStep pass={pass} title={t("menu.report")} width="wide">
      {view.report && <CaseNotice {...view.report} />}
      {ownerPhone && <CallLink label={thread("call", { side: "guest" })} phone={ownerPhone} />}
      {alternatives && <OtherSpots {...alternatives} />}
      <div className="max-w-xl">
        <BookingThread thread={pass} isForCase />
      </div>
    </PassStep>
  );
}

export default withNotFound(CannotParkPage, <UnknownPass />);
