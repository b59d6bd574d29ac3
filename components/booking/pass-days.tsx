import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import type { Day } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";

/** The days of a pattern that follow the one on the ticket. */
export function LaterDays({ days }: { days: Day[] }) {
  const t = useTranslations("pass.days");
  if (days.length === 0) return null;
  return (
    <Disclosure title={t("later", { count: days.length })} open={days.length <= 12}>
      <DayList days={days} />
    </Disclosure>
  );
}

export function DayList({ days }: { days: Day[] }) {
  return (
    <DaysByMonth days={days}>
      {(_, name) => <span className="block rounded-lg bg-sunken py-1.5">{name}</span>}
    </DaysByMonth>
  );
}

interface DaysByMonthProps {
  days: Day[];
  /** Draws a day, given its short name. */
  children: (day: Day, name: string) => ReactNode;
}

export function DaysByMonth({ days, children }: DaysByMonthProps) {
  const language = useLocale();
  return [...new Set(days.map((day) => day.slice(0, 7)))].map((month) => {
    const title = formatDay(`${month}-01`, language, { month: "long" });
    return (
      <div key={month}>
        <p className="mb-1.5 text-sm font-semibold first-letter:uppercase">{title}</p>
        <ul
          aria-label={title}
          className="grid grid-cols-[repeat(auto-fill,minmax(4.25rem,1fr))] gap-1.5 text-center text-sm font-medium"
        >
          {days
            .filter((day) => day.startsWith(month))
            .map((day) => (
              <li key={day}>
                {children(day, `${formatDay(day, language, { weekday: "short" })} ${Number(day.slice(8))}`)}
              </li>
            ))}
        </ul>
      </div>
    );
  });
}
