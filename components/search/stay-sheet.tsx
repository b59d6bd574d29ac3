"use client";

import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { Sheet } from "@/components/ui/sheet";
import { StayText } from "@/components/ui/stay-text";
import { addDays, today } from "@/lib/core/brussels-time";
import {
  countDays,
  endOnLastDay,
  fromNow,
  isTooLateFor,
  overnight,
  type Stay,
  stayLimits,
  wallClockMinutes,
  wholeDays,
} from "@/lib/core/stay";
import { DayFields } from "./day-fields";
import { suggestHours } from "./suggest-hours";
import { quarterHours, TimeFields } from "./time-fields";

const StayCalendar = dynamic(
  () =>
    import("./stay-calendar").then(
      (loaded) => loaded.StayCalendar,
      () => DayFields,
    ),
  {
    ssr: false,
    loading: () => <div className="h-81 rounded-2xl bg-sunken motion-safe:animate-pulse" />,
  },
);

interface StaySheetProps {
  stay: Stay;
  now: Date;
  /** With the stay if she confirmed it. */
  onClose: (confirmed?: Stay) => void;
}

/** A stay as she would choose it: a night is one day whose departure is before its arrival. */
function asChosen({ from, to, start_time, end_time }: Stay): Stay {
  const days = wholeDays(from, to < from ? from : to);
  if (!start_time || !end_time || ![start_time, end_time].every((time) => quarterHours.includes(time)))
    return days;
  const isNight = to === addDays(from, 1) && end_time < start_time;
  return { ...days, ...(isNight && { to: from }), start_time, end_time };
}

function problemOf(stay: Stay, now: Date) {
  if (isTooLateFor(stay, now)) return "passed";
  if (wallClockMinutes(stay) < stayLimits.minMinutes) return "tooShort";
  return countDays(stay) > stayLimits.maxDays ? "tooLong" : undefined;
}

export function StaySheet({ stay: given, now, onClose }: StaySheetProps) {
  const t = useTranslations("searchForm");
  const [stay, setStay] = useState(() => asChosen(given));
  const meant = endOnLastDay(overnight(stay));
  const problem = problemOf(meant, now);
  const isTimed = stay.start_time !== null;
  const kinds = [
    { label: t("wholeDays"), chosen: !isTimed, stay: wholeDays(stay.from, stay.to) },
    { label: t("withHours"), chosen: isTimed, stay: { ...stay, ...suggestHours(stay.from, now) } },
  ];

  return (
    <Sheet
      title={t("chooseStay")}
      summary={problem ? t(`problems.${problem}`, stayLimits) : <StayText stay={fromNow(meant, now)} />}
      canConfirm={!problem}
      onClose={(isConfirmed) => onClose(isConfirmed ? meant : undefined)}
    >
      <p className="text-sm text-muted">{t("calendarHint")}</p>
      <StayCalendar days={stay} today={today(now)} onChange={(days) => setStay({ ...stay, ...days })} />
      <div className="grid grid-cols-2 items-end gap-3 md:grid-cols-4">
        <div className="col-span-2 grid grid-cols-2 rounded-xl bg-sunken p-1">
          {kinds.map((kind) => (
            <button
              key={kind.label}
              type="button"
              aria-pressed={kind.chosen}
              onClick={() => kind.chosen || setStay(kind.stay)}
              className="min-h-10 rounded-lg px-2 text-sm font-semibold text-muted aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:ring-1 aria-pressed:ring-line-strong"
            >
              {kind.label}
            </button>
          ))}
        </div>
        {isTimed && <TimeFields hours={stay} onChange={(hours) => setStay({ ...stay, ...hours })} />}
      </div>
    </Sheet>
  );
}
