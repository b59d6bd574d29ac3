import { redirect } from "next/navigation";
import { ReportForm } from "@/components/booking/feedback-forms";
import { OtherSpots } from "@/components/booking/other-spots";
import { CaseNotice } from "@/components/booking/pass-notices";
import { PassStep } from "@/components/booking/pass-step";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { appContext } from "@/lib/app-context";
import { listAlternatives } from "@/lib/bookings/cases/report-cannot-park";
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

  const alternatives = view.can.parkElsewhere && (await listAlternatives(appContext(), { pass, language }));
  return (
    <PassStep pass={pass} title={t("menu.report")} width="wide">
      {view.report && <CaseNotice {...view.report} />}
      {alternatives && <OtherSpots {...alternatives} />}
    </PassStep>
  );
}

export default withNotFound(CannotParkPage, <UnknownPass />);
