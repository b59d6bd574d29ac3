import { redirect } from "next/navigation";
import { DayPicker, DropReview } from "@/components/booking/drop-forms";
import { PassStep } from "@/components/booking/pass-step";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { Notice } from "@/components/ui/notice";
import { appContext } from "@/lib/app-context";
import { quoteDrop } from "@/lib/bookings/changes/drop-days";
import { formatDays } from "@/lib/core/format-stay";
import { attempt } from "@/lib/web/explain-on-page";
import { withNotFound } from "@/lib/web/with-not-found";
import { dropDays } from "../actions";
import { loadPass, type PassPageProps, titled } from "../load-pass";

export const generateMetadata = titled("menu.drop");

/** She picks days, or arrives with `rest` for all of them, and then sees what she gets back. */
async function DropPage(props: PassPageProps) {
  const { pass, path, view, language, t } = await loadPass(props);
  if (view.droppableDays.length === 0) redirect(path);
  const { day = [], rest, picked } = await props.searchParams;
  const asked = rest ? view.droppableDays : [day].flat();
  // Back leads here with the days that she has just dropped.
  const gone = asked.filter((each) => view.stay.except?.includes(each));
  const chosen = asked.filter((each) => !gone.includes(each));
  const outcome =
    chosen.length > 0 ? await attempt(quoteDrop(appContext(), { pass, day: chosen }), language) : undefined;

  if (outcome?.answer) {
    return (
      <PassStep pass={pass} title={t("drop.title", { count: outcome.answer.days.length })}>
        <DropReview pass={pass} path={path} quote={outcome.answer} action={dropDays} />
      </PassStep>
    );
  }
  const problem = outcome?.error.detail ?? (picked && asked.length === 0 && t("drop.noneChosen"));
  return (
    <PassStep pass={pass} title={t("menu.drop")} description={t("drop.text")}>
      {gone.length > 0 && <Notice>{t("drop.gone", { days: formatDays(gone, language) })}</Notice>}
      {problem && <Notice tone="danger">{problem}</Notice>}
      <DayPicker path={path} days={view.droppableDays} chosen={chosen} />
    </PassStep>
  );
}

export default withNotFound(DropPage, <UnknownPass />);
