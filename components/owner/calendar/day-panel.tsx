import { clsx } from "clsx";
import { Lock, LockOpen } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ComponentProps } from "react";
import { timeChoices } from "@/components/search/time-fields";
import type { FormAction } from "@/components/ui/action-form";
import { ActionForm } from "@/components/ui/action-form";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import { formatDay } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import type { Stay } from "@/lib/core/stay";
import { stayQuery, wholeDays } from "@/lib/core/stay";
import type { CalendarView, SpotDay } from "@/lib/owners/calendar/view-calendar";
import { BookingList } from "../booking-list";
import { BookingSearch } from "../booking-search";
import { Pager } from "../pager";
import { DatePriceForm } from "./date-price-form";
import { SpotFields } from "./spot-fields";

interface DayPanelProps {
  view: CalendarView;
  setPeriod: FormAction;
  changePeriod: FormAction;
  changePrice: FormAction;
}

const intents = ["close", "reopen"] as const;

const hoursOf = ({ start_time, end_time }: Stay) => `${start_time}–${end_time}`;

export function DayPanel({ view, setPeriod, changePeriod, changePrice }: DayPanelProps) {
  const t = useTranslations("calendar.day");
  const price = useTranslations("calendar.price");
  const linked = useTranslations("linkedCalendars");
  const language = useLocale();
  const { day, spots } = view.chosen;
  const isPast = day < view.today;
  const only = spots.length === 1 ? spots[0] : undefined;
  const closedCount = spots.filter(({ isClosed }) => isClosed).length;
  const wholeDay = (intent: (typeof intents)[number], some: SpotDay[]) => ({
    action: setPeriod,
    intent,
    spots: some,
    period: wholeDays(day),
    isDone: some.every(({ byHand }) =>
      intent === "close" ? byHand.some(({ start_time }) => !start_time) : byHand.length === 0,
    ),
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
      {!isPast && spots.some(({ automatic }) => automatic.length > 0) && (
        <Notice>
          {only && <ClosureSources spot={only} />}
          <p className="text-sm text-muted">{t("reopenAtSource")}</p>
          {view.chosen.hasMonthly && <p className="text-sm text-muted">{linked("monthlyKeeps")}</p>}
        </Notice>
      )}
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
        only?.byHand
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
      <DayBookings view={view} />
      {!isPast && <PeriodForm key={day} action={changePeriod} view={view} />}
      {!isPast && <DatePriceForm action={changePrice} view={view} />}
      {!isPast && !only && (
        <Disclosure title={t("perSpot")} open={spots.some(({ automatic }) => automatic.length > 0)}>
          <ul className="divide-y divide-line">
            {spots.map((spot) => (
              <li key={spot.id} className="flex items-center gap-2 py-2.5">
                <div className="min-w-0 flex-1">
                  <p className="font-semibold">{spot.name}</p>
                  <p className="text-sm text-muted">{describe(spot)}</p>
                  {spot.automatic.length > 0 && <ClosureSources spot={spot} className="text-sm text-muted" />}
                  {spot.datePrice && (
                    <p className="text-sm text-muted">
                      {price("set", { amount: formatMoney(spot.datePrice, language) })}
                    </p>
                  )}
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

function DayBookings({ view: { chosen, spotId: spot, choices } }: { view: CalendarView }) {
  const { day, bookings, page, pages } = chosen;
  if (bookings.length === 0) return null;
  const query = { spot, day, page: choices.page > 1 ? String(choices.page) : undefined };
  return (
    <div id="bookings" className="scroll-mt-4 space-y-4">
      {pages > 1 && <BookingSearch spot={spot} />}
      <BookingList bookings={bookings} />
      <Pager
        page={page}
        pages={pages}
        path="/owner/calendar"
        query={query}
        name="bookings_page"
        anchor="bookings"
      />
    </div>
  );
}

function ClosureSources({ spot: { byHand, automatic }, className }: { spot: SpotDay; className?: string }) {
  const t = useTranslations("calendar.day");
  const when = (closures: Stay[]) =>
    closures.map((one) => (one.start_time ? hoursOf(one) : t("wholeDay"))).join(", ");
  return (
    <ul className={className}>
      {automatic.map(({ source, name, closures }) => (
        <li key={`${source} ${name}`}>{t(`by.${source}`, { name, when: when(closures) })}</li>
      ))}
      {byHand.length > 0 && <li>{t("by.hand", { when: when(byHand) })}</li>}
    </ul>
  );
}

const parts = [
  { start_time: "00:00", end_time: "12:00", name: "morning" },
  { start_time: "12:00", end_time: "18:00", name: "afternoon" },
  { start_time: "18:00", end_time: "24:00", name: "evening" },
] as const;

/** One tap closes a part of the day that is still to come and within the weekly hours. */
function DayParts({ action, view }: { action: FormAction; view: CalendarView }) {
  const t = useTranslations("calendar.day");
  const { day, spots } = view.chosen;
  const offered = parts.flatMap((part) => {
    const { start_time, end_time } = part;
    const offering = spots.filter(({ hours }) =>
      hours.some(({ start, end }) => start < end_time && end > start_time),
    );
    const isClosed = ({ byHand }: SpotDay) =>
      byHand.some(
        (closed) => (closed.start_time ?? "00:00") <= start_time && (closed.end_time ?? "24:00") >= end_time,
      );
    const isToCome = day > view.today || view.time < end_time;
    return isToCome && offering.length > 0 ? [{ ...part, isDone: offering.every(isClosed) }] : [];
  });
  if (offered.length === 0) return null;

  return (
    <fieldset>
      <legend className="mb-1.5 text-sm text-muted">{t("closeOnly")}</legend>
      <div className="flex flex-wrap gap-2 *:flex-1">
        {offered.map(({ name, isDone, ...hours }) => (
          <ClosureButton
            key={name}
            action={action}
            intent="close"
            spots={spots}
            period={{ from: day, to: day, ...hours }}
            isDone={isDone}
            size="small"
            icon={null}
            className="whitespace-nowrap"
          >
            {t(name)}
          </ClosureButton>
        ))}
      </div>
    </fieldset>
  );
}

const ends = [
  { day: "from", time: "start_time", usual: "00:00" },
  { day: "to", time: "end_time", usual: "24:00" },
] as const;

function PeriodForm({ action, view }: { action: FormAction; view: CalendarView }) {
  const t = useTranslations("calendar.period");
  const { day: chosenDay, spots } = view.chosen;
  return (
    <Disclosure title={t("title")}>
      <ActionForm action={action} className="grid gap-4">
        <SpotFields spots={spots} />
        {ends.map(({ day, time, usual }) => (
          <div key={day} className="grid grid-cols-[minmax(0,1fr)_7rem] gap-3">
            <TextField
              type="date"
              name={day}
              label={t(day)}
              defaultValue={chosenDay}
              min={view.today}
              max={view.lastDay}
              required
            />
            <SelectField name={time} label={t(time)} defaultValue={usual}>
              {timeChoices[time].map((choice) => (
                <option key={choice}>{choice}</option>
              ))}
            </SelectField>
          </div>
        ))}
        {spots.length > 1 && <p className="text-sm text-muted">{t("appliesTo", { count: spots.length })}</p>}
        <div className="grid grid-cols-2 gap-3">
          <SubmitButton name="intent" value="close">
            {t("close")}
          </SubmitButton>
          <SubmitButton name="intent" value="reopen" variant="secondary">
            {t("reopen")}
          </SubmitButton>
        </div>
      </ActionForm>
    </Disclosure>
  );
}

interface ClosureButtonProps extends ComponentProps<typeof SubmitButton> {
  action: FormAction;
  intent: "close" | "reopen";
  spots: { id: string }[];
  period: Stay;
  /** What it asks for is so already. It keeps its place, so that a second tap meets the same button. */
  isDone?: boolean;
}

function ClosureButton({ action, intent, spots, period, isDone, className, ...button }: ClosureButtonProps) {
  return (
    <ActionForm action={action} className="grid gap-2">
      <SpotFields spots={spots} />
      <HiddenFields values={{ intent, ...stayQuery(period) }} />
      <SubmitButton
        variant="secondary"
        icon={intent === "close" ? <Lock /> : <LockOpen />}
        className={clsx(className, "data-done:opacity-50")}
        {...(isDone && { "aria-disabled": true, "data-done": true })}
        {...button}
      />
    </ActionForm>
  );
}
