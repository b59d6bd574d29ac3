import { useLocale, useTranslations } from "next-intl";
import type { FormAction } from "@/components/ui/action-form";
import { Disclosure } from "@/components/ui/disclosure";
import { formatDay } from "@/lib/core/format-stay";
import { type Stay, wholeDays } from "@/lib/core/stay";
import type { CalendarView, SpotDay } from "@/lib/owners/calendar/view-calendar";
import { BookingList } from "./booking-list";
import { ClosureButton } from "./closure-button";
import { DayParts } from "./day-parts";
import { PeriodForm } from "./period-form";

interface DayPanelProps {
  view: CalendarView;
  setPeriod: FormAction;
  changePeriod: FormAction;
}

const intents = ["close", "reopen"] as const;

const hoursOf = ({ start_time, end_time }: Stay) => `${start_time}–${end_time}`;

export function DayPanel({ view, setPeriod, changePeriod }: DayPanelProps) {
  const t = useTranslations("calendar.day");
  const language = useLocale();
  const { day, spots, bookings } = view.chosen;
  const isPast = day < view.today;
  const only = spots.length === 1 ? spots[0] : undefined;
  const closedCount = spots.filter(({ isClosed }) => isClosed).length;
  const wholeDay = (intent: (typeof intents)[number], some: SpotDay[]) => ({
    action: setPeriod,
    intent,
    spots: some,
    period: wholeDays(day),
    isDone: some.every(({ isClosed, closures }) => (intent === "close" ? isClosed : closures.length === 0)),
  });

  function describe({ isClosed, hours, closures }: SpotDay): string {
    if (isClosed) return t("closed");
    if (hours.length === 0) return t("off");
    const open = hours.map(({ start, end }) => `${start}–${end}`).join(", ");
    const usual = open === "00:00–24:00" ? t("allDay") : t("open", { hours: open });
    return closures.length > 0 ? t("except", { usual, hours: closures.map(hoursOf).join(", ") }) : usual;
  }

  return (
    <section className="space-y-4">
      <div aria-live="polite">
        <h2 className="text-xl font-bold tracking-tight first-letter:uppercase">
          {formatDay(day, language, { weekday: "long", day: "numeric", month: "long" })}
        </h2>
        <p className="text-muted">
          {isPast && t("past")}
          {!isPast && (only ? describe(only) : t("spots", { count: spots.length, closed: closedCount }))}
        </p>
      </div>
      {!isPast && (
        <div className="grid grid-cols-2 gap-2">
          {intents.map((intent) => (
            <ClosureButton
              key={intent}
              {...wholeDay(intent, spots)}
              variant={intent === "close" ? "primary" : "secondary"}
              icon={null}
              className="px-3!"
            >
              {t(only ? intent : `${intent}All`, { count: spots.length })}
            </ClosureButton>
          ))}
        </div>
      )}
      {!isPast && <DayParts action={setPeriod} view={view} />}
      {!isPast &&
        only?.closures
          .filter(({ start_time }) => start_time)
          .map((closure) => (
            <ClosureButton
              key={hoursOf(closure)}
              action={setPeriod}
              intent="reopen"
              spots={spots}
              period={closure}
            >
              {t("reopenHours", { hours: hoursOf(closure) })}
            </ClosureButton>
          ))}
      {bookings.length > 0 && <BookingList bookings={bookings} />}
      {!isPast && <PeriodForm key={day} action={changePeriod} view={view} />}
      {!isPast && !only && (
        <Disclosure title={t("perSpot")}>
          <ul className="divide-y divide-line">
            {spots.map((spot) => (
              <li key={spot.id} className="flex items-center gap-2 py-2.5">
                <div className="min-w-0 flex-1">
                  <p className="font-semibold">{spot.name}</p>
                  <p className="text-sm text-muted">{describe(spot)}</p>
                </div>
                {intents.map((intent) => (
                  <ClosureButton key={intent} {...wholeDay(intent, [spot])} size="small" icon={null}>
                    {t(`${intent}Short`)}
                    <span className="sr-only">{spot.name}</span>
                  </ClosureButton>
                ))}
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
    </section>
  );
}
