"use client";

import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Sheet } from "@/components/ui/sheet";
import { today } from "@/lib/core/brussels-time";
import { type Stay, wholeDays } from "@/lib/core/stay";
import { DayFields } from "./day-fields";
import { suggestHours } from "./suggest-hours";
import { TimeFields } from "./time-fields";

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
  summary: ReactNode;
  now: Date;
  onChange: (stay: Stay) => void;
  onClose: () => void;
}

export function StaySheet({ stay, summary, now, onChange, onClose }: StaySheetProps) {
  const t = useTranslations("searchForm");
  const isTimed = Boolean(stay.start_time ?? stay.end_time);
  const kinds = [
    { label: t("wholeDays"), chosen: !isTimed, stay: wholeDays(stay.from, stay.to) },
    { label: t("withHours"), chosen: isTimed, stay: { ...stay, ...suggestHours(stay.from, now) } },
  ];

  return (
    <Sheet title={t("chooseStay")} summary={summary} onClose={onClose}>
      <p className="text-sm text-muted">{t("calendarHint")}</p>
      <StayCalendar days={stay} today={today(now)} onChange={(days) => onChange({ ...stay, ...days })} />
      <div className="grid grid-cols-2 items-end gap-3 md:grid-cols-4">
        <div className="col-span-2 grid grid-cols-2 rounded-xl bg-sunken p-1">
          {kinds.map((kind) => (
            <button
              key={kind.label}
              type="button"
              aria-pressed={kind.chosen}
              onClick={() => kind.chosen || onChange(kind.stay)}
              className="min-h-10 rounded-lg px-2 text-sm font-semibold text-muted aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:ring-1 aria-pressed:ring-line-strong"
            >
              {kind.label}
            </button>
          ))}
        </div>
        {isTimed && <TimeFields hours={stay} onChange={(hours) => onChange({ ...stay, ...hours })} />}
      </div>
    </Sheet>
  );
}
