import { clsx } from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { addDays, type Day, minutesOf, weekdayOf } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import type { CarriedSearch } from "@/lib/core/links";
import { spotPath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import { countDays, isRecurring, stayOf, wholeDays, withoutDays } from "@/lib/core/stay";
import type { TimeRange } from "@/lib/core/weekly-hours";
import type { PublicSpot } from "@/lib/listings/public-spot";
import type { CalendarDay } from "@/lib/search/get-spot-calendar";

interface CalendarProps {
  days: CalendarDay[];
  stay: Stay;
  /** The days of a recurring stay on which the spot is not free. */
  takenDays: Day[];
  /** `YYYY-MM`. Without it the calendar opens at the stay. */
  month?: string;
}

/** On a spot's own page. */
export function AvailabilityCalendar({
  spot,
  search,
  ...calendar
}: CalendarProps & { spot: PublicSpot; search: CarriedSearch }) {
  const language = useLocale();
  return (
    <FreeDays {...calendar} pathTo={(stay, month) => spotPath(language, spot, stay, { ...search, month })} />
  );
}

interface FreeDaysProps extends CalendarProps {
  /** The same page for another stay or month. */
  pathTo(stay: Stay, month?: string): string;
  /** The stays to which some days lead, in place of all their free time. */
  sameFrom?: Record<Day, Stay>;
}

/** Made of links, so it needs no JavaScript. */
export function FreeDays({ days, stay, takenDays, month, pathTo, sameFrom }: FreeDaysProps) {
  const t = useTranslations("availability");
  const months = [...new Set(days.map(({ day }) => day.slice(0, 7)))];
  const first = Math.max(0, months.indexOf(month ?? stay.from.slice(0, 7)));
  const turns = [
    { label: t("earlier"), Icon: ChevronLeft, to: months[first - 1], side: "left-0" },
    { label: t("later"), Icon: ChevronRight, to: months[first + 1], side: "right-0" },
  ];
  const legend: Look[] = ["free", "partly", "unavailable"];
  if (isRecurring(stay)) legend.unshift("yours", ...(takenDays.length > 0 ? (["taken"] as const) : []));

  function cellOf(day: Day) {
    const known = days.find((other) => other.day === day) ?? { day, status: "unavailable", hours: [] };
    if (!isRecurring(stay)) {
      const hrefOf = (free: Stay) => `${pathTo(sameFrom?.[day] ?? free)}#book`;
      return <DayCell hrefOf={hrefOf} isChosen={day >= stay.from && day <= stay.to} {...known} />;
    }
    const hrefOf = (other: Stay) => `${pathTo(other, month)}#availability`;
    return <RecurringDayCell stay={stay} isTaken={takenDays.includes(day)} hrefOf={hrefOf} {...known} />;
  }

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
        {months.slice(first, first + 2).map((shown) => (
          <CalendarMonth key={shown} month={shown} cellOf={cellOf} />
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
            {t(status)}
          </li>
        ))}
      </ul>
    </Section>
  );
}

type Look = CalendarDay["status"] | "yours" | "taken";

const dayLooks: Record<Look, string> = {
  yours: "bg-accent font-bold text-on-accent",
  taken: "border border-danger bg-danger-soft font-bold text-danger line-through",
  free: "bg-accent-soft font-semibold text-ink",
  partly: "border border-dashed border-accent font-semibold text-ink",
  unavailable: "text-muted line-through",
};

const cell = "grid h-10 place-items-center rounded-lg text-sm";
const lengthOf = ({ start, end }: TimeRange) => minutesOf(end) - minutesOf(start);

function CalendarMonth({ month, cellOf }: { month: string; cellOf: (day: Day) => ReactNode }) {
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
                {day.startsWith(month) && cellOf(day)}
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
  hrefOf,
  isChosen,
  day,
  status,
  hours,
}: CalendarDay & { hrefOf: (stay: Stay) => string; isChosen: boolean }) {
  const t = useTranslations("availability");
  const language = useLocale();
  if (status === "unavailable") return <PlainDay day={day} look={status} />;

  const [longest] = status === "partly" ? hours.toSorted((a, b) => lengthOf(b) - lengthOf(a)) : [];
  const stay = { ...wholeDays(day), ...(longest && { start_time: longest.start, end_time: longest.end }) };
  const free = longest ? hours.map(({ start, end }) => `${start}–${end}`).join(", ") : t("free");
  const label = `${formatDay(day, language)}: ${free}`;
  return (
    <Link
      href={hrefOf(stay)}
      prefetch={false}
      rel="nofollow"
      title={label}
      aria-label={label}
      aria-current={isChosen || undefined}
      className={clsx(cell, dayLooks[isChosen ? "yours" : status], "ring-ink hover:ring-2")}
    >
      {Number(day.slice(8))}
    </Link>
  );
}

interface RecurringDayProps extends CalendarDay {
  stay: Stay;
  isTaken: boolean;
  hrefOf: (stay: Stay) => string;
}

/** A tap leaves one of a pattern's days out, or puts it back. No other day is a link, which would lose the pattern. */
function RecurringDayCell({ stay, isTaken, hrefOf, day, status }: RecurringDayProps) {
  const t = useTranslations("availability");
  const language = useLocale();
  const isInRange = day >= stay.from && (stay.monthly || day <= stay.to);
  const isHers = isInRange && countDays({ ...stay, from: day, to: day }) > 0;
  const ownLook = isTaken ? "taken" : "yours";
  const look = isHers ? ownLook : status;
  if (stay.monthly || !(isHers || stay.except?.includes(day))) return <PlainDay day={day} look={look} />;

  const toggled = isHers
    ? withoutDays(stay, [day])
    : stayOf({ ...stay, except: stay.except?.filter((other) => other !== day) });
  const label = `${formatDay(day, language)}: ${t(look)}. ${t(isHers ? "leaveOut" : "putBack")}`;
  return (
    <Link
      href={hrefOf(toggled)}
      prefetch={false}
      scroll={false}
      replace
      rel="nofollow"
      title={label}
      aria-label={label}
      className={clsx(cell, dayLooks[look], "ring-ink hover:ring-2", !isHers && "ring-1")}
    >
      {Number(day.slice(8))}
    </Link>
  );
}

function PlainDay({ day, look }: { day: Day; look: Look }) {
  const t = useTranslations("availability");
  return (
    <span className={clsx(cell, "relative", dayLooks[look])}>
      {Number(day.slice(8))} <span className="sr-only">{t(look)}</span>
    </span>
  );
}
