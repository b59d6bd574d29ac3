import { useTranslations } from "next-intl";
import type { FormAction } from "@/components/ui/action-form";
import type { CalendarView, SpotDay } from "@/lib/owners/calendar/view-calendar";
import { ClosureButton } from "./closure-button";

const parts = [
  { start_time: "00:00", end_time: "12:00", name: "morning" },
  { start_time: "12:00", end_time: "18:00", name: "afternoon" },
  { start_time: "18:00", end_time: "24:00", name: "evening" },
] as const;

/** One tap closes a part of the day that is still to come and within the weekly hours. */
export function DayParts({ action, view }: { action: FormAction; view: CalendarView }) {
  const t = useTranslations("calendar.day");
  const { day, spots } = view.chosen;
  const offered = parts.flatMap((part) => {
    const { start_time, end_time } = part;
    const offering = spots.filter(({ hours }) =>
      hours.some(({ start, end }) => start < end_time && end > start_time),
    );
    const isClosed = ({ closures }: SpotDay) =>
      closures.some(
        (closed) => (closed.start_time ?? "00:00") <= start_time && (closed.end_time ?? "24:00") >= end_time,
      );
    const isToCome = day > view.today || view.time < end_time;
    return isToCome && offering.length > 0 ? [{ ...part, isDone: offering.every(isClosed) }] : [];
  });
  if (offered.length === 0) return null;

  return (
    <fieldset>
      <legend className="mb-1.5 text-sm text-muted">{t("closeOnly")}</legend>
      <div className="flex flex-wrap gap-2 *:flex-1">
        {offered.map(({ name, isDone, ...hours }) => (
          <ClosureButton
            key={name}
            action={action}
            intent="close"
            spots={spots}
            period={{ from: day, to: day, ...hours }}
            isDone={isDone}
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
