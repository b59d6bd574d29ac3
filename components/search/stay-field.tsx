"use client";

import { CalendarDays, X } from "lucide-react";
import dynamic from "next/dynamic";
import { useTranslations } from "next-intl";
import type { ComponentProps } from "react";
import { useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/ui/button";
import { FieldError, TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { StayText } from "@/components/ui/stay-text";
import { useHydrated } from "@/components/ui/use-hydrated";
import { addDays, daysBetween, today } from "@/lib/core/brussels-time";
import type { Stay } from "@/lib/core/stay";
import {
  countDays,
  endOnLastDay,
  fromNow,
  isTooLateFor,
  overnight,
  stayLimits,
  stayOf,
  wallClockMinutes,
  wholeDays,
} from "@/lib/core/stay";
import type { StayCalendarProps } from "./stay-calendar";
import { quarterHours, suggestHours, TimeFields } from "./time-fields";

interface StayFieldProps {
  stay: Stay;
  /** The server's, so that "today" depends on neither the browser's clock nor its zone. */
  now: Date;
  error?: string;
  /** Sends the form as soon as another stay has been confirmed. */
  submitsOnChange?: boolean;
  /** A word at the button's end. */
  cue?: string;
}

/** The four inputs of a stay: one button that opens a calendar, or plain fields without JavaScript. */
export function StayField({ stay: given, now, error, submitsOnChange, cue }: StayFieldProps) {
  const t = useTranslations("searchForm");

  const errorId = useId();
  const button = useRef<HTMLButtonElement>(null);
  const isHydrated = useHydrated();
  const [isOpen, setOpen] = useState(false);
  // A choice lasts until the server sends a stay again.
  const [choice, setChoice] = useState<{ stay: Stay; replaces: Stay }>();
  if (choice && choice.replaces !== given) setChoice(undefined);
  const stay = choice?.stay ?? given;
  // The page's prices and links are for the given stay, so the button shows another only together with them.
  const shown = submitsOnChange ? given : stay;
  const shownError = shown === given ? error : undefined;
  const isReadable = shown.from <= shown.to && !shown.start_time === !shown.end_time;
  const summary = isReadable && !shownError ? <StayText stay={shown} /> : t("chooseStay");

  function close(confirmed?: Stay) {
    // The form is read with the new stay, and without the sheet's own fields.
    flushSync(() => {
      setOpen(false);
      setChoice(confirmed ? { stay: confirmed, replaces: given } : choice);
    });
    if (confirmed && submitsOnChange) button.current?.form?.requestSubmit();
  }

  return (
    <div className="min-w-0">
      <button
        ref={button}
        type="button"
        disabled={!isHydrated}
        aria-haspopup="dialog"
        aria-describedby={shownError && errorId}
        onClick={() => setOpen(true)}
        className="segment noscript:hidden"
      >
        <CalendarDays />
        <span className="min-w-0 flex-1">
          <span className="segment-label">{t("stay")}</span> <span className="font-semibold">{summary}</span>
        </span>
        {cue && <span className="link text-sm">{cue}</span>}
      </button>
      {isHydrated ? (
        <HiddenFields values={{ ...stayOf(stay) }} />
      ) : (
        <div className="hidden grid-cols-2 items-end gap-3 p-3 noscript:grid">
          <DayFields
            className="max-sm:col-span-2"
            from={{ defaultValue: stay.from }}
            // Left empty for one day, so that changing the first day is enough.
            to={{ defaultValue: stay.to === stay.from ? "" : stay.to }}
          />
          <TimeFields hours={stay} optional />
        </div>
      )}
      {isOpen && <StaySheet stay={stay} now={now} onClose={close} />}
      {shownError && (
        <div className="px-3.5 py-2">
          <FieldError id={errorId}>{shownError}</FieldError>
        </div>
      )}
    </div>
  );
}

/** The first and last day, as two cells for the caller's grid. */
function DayFields({
  className,
  ...inputs
}: Record<"from" | "to", ComponentProps<"input">> & { className?: string }) {
  const t = useTranslations("searchForm");
  return (["from", "to"] as const).map((name) => (
    <TextField key={name} {...inputs[name]} type="date" name={name} label={t(name)} className={className} />
  ));
}

/** Stands in for the calendar when the connection is lost before its script has come. */
function CalendarFallback({ days, today, onChange }: StayCalendarProps) {
  return (
    <div className="grid grid-cols-2 items-end gap-3">
      <DayFields
        from={{
          min: today,
          value: days.from,
          onChange: ({ target: { value: from } }) =>
            from && onChange({ from, to: daysBetween(from, days.to) > 0 ? days.to : from }),
        }}
        to={{
          min: days.from,
          value: days.to,
          onChange: ({ target }) => onChange({ ...days, to: target.value || days.from }),
        }}
      />
    </div>
  );
}

const StayCalendar = dynamic(
  () =>
    import("./stay-calendar").then(
      (loaded) => loaded.StayCalendar,
      () => CalendarFallback,
    ),
  {
    ssr: false,
    loading: () => <div className="h-81 rounded-2xl bg-sunken motion-safe:animate-pulse" />,
  },
);

interface StaySheetProps {
  stay: Stay;
  now: Date;
  /** With the stay if she confirmed it. */
  onClose: (confirmed?: Stay) => void;
}

/** A stay as she would choose it: a night is one day whose departure is before its arrival. */
function asChosen({ from, to, start_time, end_time }: Stay): Stay {
  const days = wholeDays(from, to < from ? from : to);
  if (!start_time || !end_time || ![start_time, end_time].every((time) => quarterHours.includes(time)))
    return days;
  const isNight = to === addDays(from, 1) && end_time < start_time;
  return { ...days, ...(isNight && { to: from }), start_time, end_time };
}

function problemOf(stay: Stay, now: Date) {
  if (isTooLateFor(stay, now)) return "passed";
  if (wallClockMinutes(stay) < stayLimits.minMinutes) return "tooShort";
  return countDays(stay) > stayLimits.maxDays ? "tooLong" : undefined;
}

/**
 * A modal dialog, open while it is rendered: from the bottom of a phone, floating on a wide screen.
 * Only its last button confirms: the cross, Escape and a tap outside discard.
 */
function StaySheet({ stay: given, now, onClose }: StaySheetProps) {
  const t = useTranslations("searchForm");
  const ui = useTranslations("ui");
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const [stay, setStay] = useState(() => asChosen(given));
  const meant = endOnLastDay(overnight(stay));
  const problem = problemOf(meant, now);
  const isTimed = stay.start_time !== null;
  const kinds = [
    { label: t("wholeDays"), chosen: !isTimed, stay: wholeDays(stay.from, stay.to) },
    { label: t("withHours"), chosen: isTimed, stay: { ...stay, ...suggestHours(stay.from, now) } },
  ];

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      closedby="any"
      onClose={({ currentTarget }) => onClose(currentTarget.returnValue === "confirmed" ? meant : undefined)}
      className="mx-auto mt-auto max-h-[94dvh] w-full max-w-none flex-col rounded-t-3xl bg-surface text-ink shadow-float backdrop:bg-black/50 open:flex sm:mt-[5dvh] sm:mb-auto sm:max-w-sm sm:rounded-3xl md:max-w-2xl"
    >
      <div className="flex items-center justify-between pt-3 pr-2 pl-5 md:pl-7">
        <h2 id={titleId} className="text-xl font-bold tracking-tight">
          {t("chooseStay")}
        </h2>
        <Button variant="quiet" aria-label={ui("close")} onClick={() => dialog.current?.close()}>
          <X />
        </Button>
      </div>
      <div className="space-y-4 overflow-y-auto overscroll-contain px-5 pb-5 md:px-7">
        <p className="text-sm text-muted">{t("calendarHint")}</p>
        <StayCalendar days={stay} today={today(now)} onChange={(days) => setStay({ ...stay, ...days })} />
        <div className="grid grid-cols-2 items-end gap-3 md:grid-cols-4">
          <div className="col-span-2 grid grid-cols-2 rounded-xl bg-sunken p-1">
            {kinds.map((kind) => (
              <button
                key={kind.label}
                type="button"
                aria-pressed={kind.chosen}
                onClick={() => kind.chosen || setStay(kind.stay)}
                className="min-h-10 rounded-lg px-2 text-sm font-semibold text-muted aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:ring-1 aria-pressed:ring-line-strong"
              >
                {kind.label}
              </button>
            ))}
          </div>
          {isTimed && <TimeFields hours={stay} onChange={(hours) => setStay({ ...stay, ...hours })} />}
        </div>
      </div>
      <div className="flex items-center justify-between gap-4 border-t border-line px-5 py-3 md:px-7 md:py-4">
        <p aria-live="polite" className="min-w-0 font-semibold">
          {problem ? t(`problems.${problem}`, stayLimits) : <StayText stay={fromNow(meant, now)} />}
        </p>
        <Button
          disabled={Boolean(problem)}
          onClick={() => dialog.current?.close("confirmed")}
          className="shrink-0"
        >
          {ui("done")}
        </Button>
      </div>
    </dialog>
  );
}
