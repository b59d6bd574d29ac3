"use client";

import { type DateValue, parseDate, toCalendarDate, toZoned } from "@internationalized/date";
import { clsx } from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useLocale } from "next-intl";
import { use, useEffect, useEffectEvent } from "react";
import {
  Button,
  CalendarCell,
  CalendarGrid,
  CalendarGridBody,
  CalendarGridHeader,
  CalendarHeaderCell,
  I18nProvider,
  RangeCalendar,
  RangeCalendarStateContext,
} from "react-aria-components";
import { addDays, type Day, timeZone } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { locales } from "@/lib/core/language";
import { stayLimits } from "@/lib/core/stay";

interface Days {
  from: Day;
  to: Day;
}

export interface StayCalendarProps {
  days: Days;
  today: Day;
  onChange: (days: Days) => void;
}

const dayOf = (date: DateValue): Day => toCalendarDate(date).toString();

/** With the zone, the calendar announces Brussels' today rather than the browser's. */
const inBrussels = (day: Day) => toZoned(parseDate(day), timeZone);

const pageButton =
  "absolute top-0 grid size-10 place-items-center rounded-full hover:bg-sunken disabled:opacity-30";

/** A range calendar on which the first tap is already a stay of one day. */
export function StayCalendar({ days, today, onChange }: StayCalendarProps) {
  const language = useLocale();
  const lastDay = addDays(today, stayLimits.maxDaysAhead);
  const isBookable = today <= days.from && days.from <= days.to && days.to <= lastDay;
  const months = matchMedia("(min-width: 48rem)").matches ? [0, 1] : [0];

  return (
    <I18nProvider locale={locales[language]}>
      <RangeCalendar
        value={isBookable ? { start: inBrussels(days.from), end: inBrussels(days.to) } : null}
        onChange={(range) => onChange({ from: dayOf(range.start), to: dayOf(range.end) })}
        defaultFocusedValue={parseDate(isBookable ? days.from : today)}
        minValue={parseDate(today)}
        maxValue={parseDate(lastDay)}
        visibleDuration={{ months: months.length }}
        selectionAlignment="start"
        firstDayOfWeek="mon"
        commitBehavior="reset"
        className="relative flex min-h-81 gap-8"
      >
        {({ state }) => (
          <>
            <FirstTap onTap={(day) => onChange({ from: day, to: day })} />
            <Button slot="previous" className={clsx(pageButton, "left-0")}>
              <ChevronLeft className="size-5" />
            </Button>
            <Button slot="next" className={clsx(pageButton, "right-0")}>
              <ChevronRight className="size-5" />
            </Button>
            {months.map((offset) => (
              <Month
                key={offset}
                offset={offset}
                first={dayOf(state.visibleRange.start.add({ months: offset }))}
                today={today}
              />
            ))}
          </>
        )}
      </RangeCalendar>
    </I18nProvider>
  );
}

/** React Aria reports a range only after its second tap. */
function FirstTap({ onTap }: { onTap: (day: Day) => void }) {
  const anchor = use(RangeCalendarStateContext)?.anchorDate?.toString();
  const report = useEffectEvent(onTap);
  useEffect(() => {
    if (anchor) report(anchor);
  }, [anchor]);
  return null;
}

function Month({ offset, first, today }: { offset: number; first: Day; today: Day }) {
  const language = useLocale();
  return (
    <div className="flex-1">
      <p aria-hidden className="text-center font-bold leading-10 first-letter:uppercase">
        {formatDay(first, language, { month: "long", year: "numeric" })}
      </p>
      <CalendarGrid offset={{ months: offset }} weekdayStyle="short" className="w-full table-fixed">
        <CalendarGridHeader>
          {(name) => (
            <CalendarHeaderCell className="h-8 text-xs font-medium text-muted">{name}</CalendarHeaderCell>
          )}
        </CalendarGridHeader>
        <CalendarGridBody className="[&_td]:px-0 [&_td]:py-px">
          {(date) => (
            <CalendarCell
              date={date}
              data-day={dayOf(date)}
              className={({ isSelected, isSelectionStart, isSelectionEnd, isDisabled, isOutsideMonth }) =>
                clsx(
                  "grid h-10 place-items-center text-sm font-semibold -outline-offset-2",
                  isOutsideMonth && "hidden",
                  isDisabled ? "text-muted/50" : "cursor-pointer",
                  !isSelected && !isDisabled && "rounded-xl hover:bg-sunken",
                  isSelectionStart || isSelectionEnd
                    ? "bg-accent text-on-accent outline-ink"
                    : isSelected && "bg-accent/15",
                  isSelectionStart && "rounded-l-xl",
                  isSelectionEnd && "rounded-r-xl",
                  dayOf(date) === today && "underline decoration-2 underline-offset-4",
                )
              }
            />
          )}
        </CalendarGridBody>
      </CalendarGrid>
    </div>
  );
}
