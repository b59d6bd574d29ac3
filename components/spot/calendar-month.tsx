"use client";

import { clsx } from "clsx";
import Link from "next/link";
import { dayLooks, type Look } from "./day-looks";

/** A day that is only shown, or one that is a link. */
export type DayCell = Look | [look: Look, href: string, label: string];

interface CalendarMonthProps {
  title: string;
  /** Their names, from Monday. */
  weekdays: string[];
  firstWeekday: number;
  /** From the first of the month. */
  cells: DayCell[];
  /** What each look means. */
  words: Record<string, string>;
  /** A link changes a pattern in place. */
  togglesDays: boolean;
}

export function CalendarMonth({
  title,
  weekdays,
  firstWeekday,
  cells,
  words,
  togglesDays,
}: CalendarMonthProps) {
  const mondays = [0, 1, 2, 3, 4, 5]
    .map((week) => 7 * week + 1 - firstWeekday)
    .filter((date) => date <= cells.length);

  function dayOf(date: number) {
    const cell = cells[date - 1];
    if (!cell) return null;
    if (typeof cell === "string") {
      return (
        <span className={`relative ${dayLooks[cell]}`}>
          {`${date} `}
          <span className="sr-only">{words[cell]}</span>
        </span>
      );
    }
    const [look, href, label] = cell;
    const isLeftOut = togglesDays && look !== "yours" && look !== "taken";
    return (
      <Link
        href={href}
        prefetch={false}
        scroll={!togglesDays}
        replace={togglesDays}
        rel="nofollow"
        title={label}
        aria-label={label}
        aria-current={(!togglesDays && look === "yours") || undefined}
        className={clsx(dayLooks[look], isLeftOut && "ring-1 hover:ring-2")}
      >
        {date}
      </Link>
    );
  }

  return (
    <table className="calendar-month">
      <caption className="py-2 font-bold first-letter:uppercase">{title}</caption>
      <thead>
        <tr>
          {weekdays.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {mondays.map((monday) => (
          <tr key={monday}>
            {weekdays.map((name, weekday) => (
              <td key={name}>{dayOf(monday + weekday)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
