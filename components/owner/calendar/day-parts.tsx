import { useTranslations } from "next-intl";
import type { FormAction } from "@/components/ui/action-form";
import type { CalendarView, SpotDay } from "@/lib/owners/calendar/view-calendar";
import { ClosureButton } from "./closure-button";

const parts = [
  { start_time: "00:00", end_time: "12:00", name: "morning" },
  { start_time: "12:00", end_time: "18:00", name: "afternoon" },
  { start_time: "18:00", end_time: "24:00", name: "evening" },
] as const;

/** One tap closes a part of the day that is still to come and on offer. */
export function DayParts({ action, view }: { action: FormAction; view: CalendarView }) {
  const t = useTranslations("calendar.day");
  const { day, spots } = view.chosen;
  const offered = parts.filter(({ start_time, end_time }) => {
    const isOnOffer = ({ hours, closures }: SpotDay) =>
      hours.some(({ start, end }) => start < end_time && end > start_time) &&
      !closures.some(
        (closed) => (closed.start_time ?? "00:00") <= start_time && (closed.end_time ?? "24:00") >= end_time,
      );
    return (day > view.today || view.time < end_time) && spots.some(isOnOffer);
  });
  if (offered.length === 0) return null;

  return (
    <fieldset>
      <legend className="mb-1.5 text-sm text-muted">{t("closeOnly")}</legend>
      <div className="flex flex-wrap gap-2 *:flex-1">
        {offered.map(({ name, ...hours }) => (
          <ClosureButton
            key={name}
            action={action}
            intent="close"
            spots={spots}
            period={{ from: day, to: day, ...hours }}
            size="small"
            icon={null}
            className="whitespace-nowrap"
          >
            {t(name)}
          </ClosureButton>
        ))}
      </div>
    </fieldset>
  );
}
