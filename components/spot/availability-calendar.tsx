import { clsx } from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { type Day, minutesOf, weekdayOf } from "@/lib/core/brussels-time";
import { formatDay, formatWeekday } from "@/lib/core/format-stay";
import type { CarriedSearch } from "@/lib/core/links";
import { pagePath } from "@/lib/core/links";
import { calendarPage, daysOfMonth, monthsOf } from "@/lib/core/months";
import type { Stay } from "@/lib/core/stay";
import {
  countDays,
  isRecurring,
  stayOf,
  stayQuery,
  weekdayCodes,
  wholeDays,
  withoutDays,
} from "@/lib/core/stay";
import type { TimeRange } from "@/lib/core/weekly-hours";
import type { CalendarDay } from "@/lib/search/get-spot-calendar";
import { CalendarMonth, type DayCell } from "./calendar-month";
import { dayLooks, type Look } from "./day-looks";

interface CalendarProps {
  days: CalendarDay[];
  /** All that it can turn to, where `days` are only those that it shows. */
  months?: string[];
  stay: Stay;
  /** The days of a recurring stay on which the spot is not free. */
  takenDays: Day[];
  /** `YYYY-MM`. Without it the calendar opens at the stay. */
  month?: string;
}

/** On a spot's own page. */
export function AvailabilityCalendar({ search, ...calendar }: CalendarProps & { search: CarriedSearch }) {
  // Only the query, because the page's own path would stand in some sixty links.
  const pathTo = (stay: Stay, month?: string) =>
    pagePath(undefined, "", { ...stayQuery(stay), ...search, month });
  return <FreeDays {...calendar} pathTo={pathTo} />;
}

interface FreeDaysProps extends CalendarProps {
  /** The same page for another stay or month. */
  pathTo(stay: Stay, month?: string): string;
  /** The stays to which some days lead, in place of all their free time. */
  sameFrom?: Record<Day, Stay>;
}

/** Made of links, so it needs no JavaScript. */
export function FreeDays({ days, months, stay, takenDays, month, pathTo, sameFrom }: FreeDaysProps) {
  const t = useTranslations("availability");
  const language = useLocale();
  const { shown, earlier, later } = calendarPage(
    months ?? monthsOf(days.map(({ day }) => day)),
    month ?? stay.from.slice(0, 7),
  );
  const turns = [
    { label: t("earlier"), Icon: ChevronLeft, to: earlier, side: "left-0" },
    { label: t("later"), Icon: ChevronRight, to: later, side: "right-0" },
  ];
  const legend: Look[] = ["free", "partly", "unavailable"];
  if (isRecurring(stay)) legend.unshift("yours", ...(takenDays.length > 0 ? (["taken"] as const) : []));

  const words = Object.fromEntries(Object.keys(dayLooks).map((look) => [look, t(look as Look)]));
  const weekdays = weekdayCodes.map((code) => formatWeekday(code, language));

  /** A free day leads to that day, and one that is partly free to its longest free stretch. */
  function singleCell({ day, status, hours }: CalendarDay): DayCell {
    if (status === "unavailable") return status;
    const [longest] = status === "partly" ? hours.toSorted((a, b) => lengthOf(b) - lengthOf(a)) : [];
    const free = longest
      ? { from: day, to: day, start_time: longest.start, end_time: longest.end }
      : wholeDays(day);
    const when = longest ? hours.map(({ start, end }) => `${start}–${end}`).join(", ") : words.free;
    return [
      day >= stay.from && day <= stay.to ? "yours" : status,
      `${pathTo(sameFrom?.[day] ?? free)}#book`,
      `${formatDay(day, language)}: ${when}`,
    ];
  }

  /** A tap leaves one of a pattern's days out, or puts it back. No other day is a link, which would lose the pattern. */
  function recurringCell({ day, status }: CalendarDay): DayCell {
    const isInRange = day >= stay.from && (stay.monthly || day <= stay.to);
    const isHers = isInRange && countDays({ ...stay, from: day, to: day }) > 0;
    const ownLook = takenDays.includes(day) ? "taken" : "yours";
    const look = isHers ? ownLook : status;
    if (stay.monthly || !(isHers || stay.except?.includes(day))) return look;

    const toggled = isHers
      ? withoutDays(stay, [day])
      : stayOf({ ...stay, except: stay.except?.filter((other) => other !== day) });
    return [
      look,
      `${pathTo(toggled, month)}#availability`,
      `${formatDay(day, language)}: ${words[look]}. ${t(isHers ? "leaveOut" : "putBack")}`,
    ];
  }

  const known = new Map(days.map((each) => [each.day, each]));
  const cellOf = isRecurring(stay) ? recurringCell : singleCell;

  return (
    <Section id="availability" title={t("title")}>
      {stay.weekdays && !stay.monthly && <p className="-mt-3 text-sm text-muted">{t("patternHint")}</p>}
      <div className="relative grid grid-cols-1 items-start gap-8 sm:grid-cols-2 max-sm:[&>table:nth-of-type(2)]:hidden">
        {turns.map(
          ({ label, Icon, to, side }) =>
            to && (
              <ButtonLink
                key={label}
                href={`${pathTo(stay, to)}#availability`}
                prefetch={false}
                scroll={false}
                replace
                rel="nofollow"
                aria-label={label}
                variant="quiet"
                size="small"
                className={clsx("absolute top-0", side)}
              >
                <Icon />
              </ButtonLink>
            ),
        )}
        {shown.map((each) => (
          <CalendarMonth
            key={each}
            title={formatDay(`${each}-01`, language, { month: "long", year: "numeric" })}
            weekdays={weekdays}
            firstWeekday={weekdayOf(`${each}-01`)}
            cells={daysOfMonth(each).map((day) =>
              cellOf(known.get(day) ?? { day, status: "unavailable", hours: [] }),
            )}
            words={words}
            togglesDays={isRecurring(stay)}
          />
        ))}
      </div>
      <ul className="flex flex-wrap gap-x-5 gap-y-2 text-sm text-muted">
        {legend.map((status) => (
          <li key={status} className="flex items-center gap-2">
            <span
              aria-hidden
              className={clsx("grid size-6 place-items-center rounded-md text-xs", dayLooks[status])}
            >
              8
            </span>
            {words[status]}
          </li>
        ))}
      </ul>
    </Section>
  );
}

const lengthOf = ({ start, end }: TimeRange) => minutesOf(end) - minutesOf(start);
