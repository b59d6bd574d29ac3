import { MapPinOff } from "lucide-react";
import { redirect } from "next/navigation";
import { PassStep } from "@/components/booking/pass-step";
import { ReportForm } from "@/components/booking/report-form";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { SpotList } from "@/components/spot/spot-list";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { listAlternatives } from "@/lib/bookings/cases/report-cannot-park";
import { appContext } from "@/lib/context/app-context";
import { formatStay } from "@/lib/core/format-stay";
import { withNotFound } from "@/lib/web/with-not-found";
import { report } from "../actions";
import { loadPass, type PassPageProps, titled } from "../load-pass";

export const generateMetadata = titled("menu.report");

async function CannotParkPage(props: PassPageProps) {
  const { pass, path, view, language, t } = await loadPass(props);
  if (!view.hasOpenCase) {
    if (!view.can.report) redirect(path);
    return (
      <PassStep pass={pass} title={t("menu.report")} description={t("report.text")}>
        <ReportForm pass={pass} action={report} />
      </PassStep>
    );
  }

  const { stay, spots, moreUrl } = await listAlternatives(appContext(), { pass, language });
  const searchOn = (
    <ButtonLink href={moreUrl} prefetch={false} variant="secondary">
      {t("report.more")}
    </ButtonLink>
  );
  return (
    <PassStep pass={pass} title={t("menu.report")} width="wide">
      <Notice tone="success" title={t("report.received")}>
        <p>{t("report.next")}</p>
      </Notice>
      {spots.length > 0 ? (
        <Section title={t("report.alternatives")}>
          <p className="-mt-3 text-muted">{formatStay(stay, language)}</p>
          <SpotList spots={spots} stay={stay} heading="h3" />
          {searchOn}
        </Section>
      ) : (
        <EmptyState icon={MapPinOff} title={t("report.nothingFree")} description={formatStay(stay, language)}>
          {searchOn}
        </EmptyState>
      )}
    </PassStep>
  );
}

export default withNotFound(CannotParkPage, <UnknownPass />);
