import { clsx } from "clsx";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { addDays, minutesOf, weekdayOf } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { type CarriedSearch, spotPath } from "@/lib/core/links";
import { type Stay, wholeDays } from "@/lib/core/stay";
import type { TimeRange } from "@/lib/core/weekly-hours";
import type { PublicSpot } from "@/lib/listings/public-spot";
import type { CalendarDay } from "@/lib/search/get-spot-calendar";

export const dayLooks: Record<CalendarDay["status"], string> = {
  free: "bg-accent-soft font-semibold text-ink",
  partly: "border border-dashed border-accent font-semibold text-ink",
  unavailable: "text-muted line-through",
};

const cell = "grid h-10 place-items-center rounded-lg text-sm";
const lengthOf = ({ start, end }: TimeRange) => minutesOf(end) - minutesOf(start);

interface CalendarMonthProps {
  month: string;
  spot: PublicSpot;
  days: CalendarDay[];
  stay: Stay;
  search: CarriedSearch;
}

export function CalendarMonth({ month, spot, days, stay, search }: CalendarMonthProps) {
  const language = useLocale();
  const first = `${month}-01`;
  const weeks = Array.from({ length: 6 }, (_, week) =>
    Array.from({ length: 7 }, (_, weekday) => addDays(first, 7 * week + weekday - weekdayOf(first))),
  ).filter((week) => week.some((day) => day.startsWith(month)));

  return (
    <table className="w-full table-fixed border-separate border-spacing-0.5">
      <caption className="py-2 font-bold first-letter:uppercase">
        {formatDay(first, language, { month: "long", year: "numeric" })}
      </caption>
      <thead>
        <tr>
          {weeks[0]?.map((day) => (
            <th key={day} scope="col" className="pb-1 text-xs font-medium text-muted">
              {formatDay(day, language, { weekday: "short" })}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {weeks.map((week) => (
          <tr key={week[0]}>
            {week.map((day) => (
              <td key={day} className="p-0">
                {day.startsWith(month) && (
                  <DayCell
                    spot={spot}
                    search={search}
                    isChosen={day >= stay.from && day <= stay.to}
                    {...(days.find((known) => known.day === day) ?? {
                      day,
                      status: "unavailable",
                      hours: [],
                    })}
                  />
                )}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A free day leads to that day, and one that is partly free to its longest free stretch. */
function DayCell({
  spot,
  search,
  isChosen,
  day,
  status,
  hours,
}: CalendarDay & { spot: PublicSpot; search: CarriedSearch; isChosen: boolean }) {
  const t = useTranslations("availability");
  const language = useLocale();
  const number = Number(day.slice(8));
  if (status === "unavailable") {
    return (
      <span className={clsx(cell, "relative", dayLooks.unavailable)}>
        {number} <span className="sr-only">{t(status)}</span>
      </span>
    );
  }

  const [longest] = status === "partly" ? hours.toSorted((a, b) => lengthOf(b) - lengthOf(a)) : [];
  const stay = { ...wholeDays(day), ...(longest && { start_time: longest.start, end_time: longest.end }) };
  const free = longest ? hours.map(({ start, end }) => `${start}–${end}`).join(", ") : t("free");
  const label = `${formatDay(day, language)}: ${free}`;
  return (
    <Link
      href={`${spotPath(language, spot, stay, search)}#book`}
      prefetch={false}
      rel="nofollow"
      title={label}
      aria-label={label}
      aria-current={isChosen || undefined}
      className={clsx(
        cell,
        isChosen ? "bg-accent font-bold text-on-accent" : dayLooks[status],
        "ring-ink hover:ring-2",
      )}
    >
      {number}
    </Link>
  );
}
