import { clsx } from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { addDays, minutesOf, weekdayOf } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import type { CarriedSearch } from "@/lib/core/links";
import { spotPath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import { wholeDays } from "@/lib/core/stay";
import type { TimeRange } from "@/lib/core/weekly-hours";
import type { PublicSpot } from "@/lib/listings/public-spot";
import type { CalendarDay } from "@/lib/search/get-spot-calendar";

interface AvailabilityCalendarProps {
  spot: PublicSpot;
  days: CalendarDay[];
  stay: Stay;
  search: CarriedSearch;
  /** `YYYY-MM`. Without it the calendar opens at the stay. */
  month?: string;
}

/** Made of links, so it needs no JavaScript. */
export function AvailabilityCalendar({ spot, days, stay, search, month }: AvailabilityCalendarProps) {
  const t = useTranslations("availability");
  const language = useLocale();
  const months = [...new Set(days.map(({ day }) => day.slice(0, 7)))];
  const first = Math.max(0, months.indexOf(month ?? stay.from.slice(0, 7)));
  const turns = [
    { label: t("earlier"), Icon: ChevronLeft, to: months[first - 1], side: "left-0" },
    { label: t("later"), Icon: ChevronRight, to: months[first + 1], side: "right-0" },
  ];

  return (
    <Section id="availability" title={t("title")}>
      <div className="relative grid grid-cols-1 items-start gap-8 sm:grid-cols-2 max-sm:[&>table:nth-of-type(2)]:hidden">
        {turns.map(
          ({ label, Icon, to, side }) =>
            to && (
              <ButtonLink
                key={label}
                href={`${spotPath(language, spot, stay, { ...search, month: to })}#availability`}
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
          <CalendarMonth key={shown} month={shown} spot={spot} days={days} stay={stay} search={search} />
        ))}
      </div>
      <ul className="flex flex-wrap gap-x-5 gap-y-2 text-sm text-muted">
        {(["free", "partly", "unavailable"] as const).map((status) => (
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

const dayLooks: Record<CalendarDay["status"], string> = {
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

function CalendarMonth({ month, spot, days, stay, search }: CalendarMonthProps) {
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
