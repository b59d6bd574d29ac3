import { clsx } from "clsx";
import { X } from "lucide-react";
import dynamic from "next/dynamic";
import { useLocale, useTranslations } from "next-intl";
import { useEffect, useId, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { StayText } from "@/components/ui/stay-text";
import { addDays, daysBetween, today } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { type Repeat, repeatOf, repeats } from "@/lib/core/repeat";
import { fromNow, type Stay, stayLimits } from "@/lib/core/stay";
import { RecurringDays } from "./recurring-days";
import type { StayCalendarProps } from "./stay-calendar";
import { draftFor, draftOf, readDraft } from "./stay-draft";
import { suggestHours, TimeFields, workingHours } from "./time-fields";
import { WeekdayToggles } from "./weekday-toggles";

interface StaySheetProps {
  stay: Stay;
  now: Date;
  /** With the stay if she confirmed it. */
  onClose: (confirmed?: Stay) => void;
}

const noHours = { start_time: null, end_time: null };

/**
 * A modal dialog, open while it is rendered: from the bottom of a phone, floating on a wide screen.
 * Only its last button confirms: the cross, Escape and a tap outside discard.
 */
export function StaySheet({ stay: given, now, onClose }: StaySheetProps) {
  const t = useTranslations("searchForm");
  const ui = useTranslations("ui");
  const language = useLocale();
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const [draft, setDraft] = useState(() => draftOf(given));
  // A look at another kind of stay loses nothing of this one.
  const [setAside, putAside] = useState<Partial<Record<Repeat, Stay>>>({});
  const repeat = repeatOf(draft);
  const { stay, problem } = readDraft(draft, now);
  const change = (changes: Partial<Stay>) => setDraft({ ...draft, ...changes });
  const lastDay = formatDay(addDays(today(now), stayLimits.maxDaysAhead), language);

  function switchTo(other: Repeat) {
    putAside({ ...setAside, [repeat]: draft });
    setDraft(setAside[other] ?? draftFor(other, draft, now));
  }

  const hours = (
    <div className={clsx("grid grid-cols-2 items-end gap-3", repeat === "once" && "md:grid-cols-4")}>
      <Segments
        className="col-span-2"
        choices={["wholeDays", "withHours"]}
        chosen={draft.start_time ? "withHours" : "wholeDays"}
        labelOf={t}
        onChoose={(choice) => {
          if (choice === "wholeDays") change(noHours);
          else change(draft.weekdays ? workingHours : suggestHours(draft.from, now));
        }}
      />
      {draft.start_time && <TimeFields hours={draft} onChange={change} />}
    </div>
  );

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      closedby="any"
      onClose={({ currentTarget }) => onClose(currentTarget.returnValue === "confirmed" ? stay : undefined)}
      className="mx-auto mt-auto max-h-[94dvh] w-full max-w-none flex-col rounded-t-3xl bg-surface text-ink shadow-float backdrop:bg-black/50 open:flex max-sm:h-176 sm:mt-[5dvh] sm:mb-auto sm:max-w-sm sm:rounded-3xl md:max-w-2xl"
    >
      <div className="flex items-center justify-between pt-3 pr-2 pl-5 md:pl-7">
        <h2 id={titleId} className="text-xl font-bold tracking-tight">
          {t("chooseStay")}
        </h2>
        <Button variant="quiet" aria-label={ui("close")} onClick={() => dialog.current?.close()}>
          <X />
        </Button>
      </div>
      <div className="grow space-y-3 overflow-y-auto overscroll-contain px-5 pb-4 md:px-7">
        <Segments
          choices={repeats}
          chosen={repeat}
          labelOf={(choice) => t(`repeat.${choice}`)}
          onChoose={switchTo}
        />
        {repeat === "once" ? (
          <>
            <p className="text-sm text-muted">{t("calendarHint")}</p>
            <StayCalendar days={draft} today={today(now)} onChange={change} />
            {hours}
          </>
        ) : (
          <div key={repeat} className="grid grid-cols-1 items-start gap-x-8 gap-y-3 md:grid-cols-2">
            <div className="space-y-3">
              {draft.monthly && (
                <>
                  <p className="text-sm text-muted">{t("monthlyHint")}</p>
                  <Segments
                    choices={["dayAndNight", "someDays"]}
                    chosen={draft.weekdays ? "someDays" : "dayAndNight"}
                    labelOf={t}
                    onChoose={(choice) =>
                      change(
                        choice === "someDays"
                          ? { ...draftFor("weekly", draft, now), monthly: true }
                          : { weekdays: undefined, ...noHours },
                      )
                    }
                  />
                </>
              )}
              {draft.weekdays && (
                <>
                  <WeekdayToggles chosen={draft.weekdays} onChange={(weekdays) => change({ weekdays })} />
                  {hours}
                </>
              )}
            </div>
            <RecurringDays draft={draft} today={today(now)} onChange={change} />
          </div>
        )}
      </div>
      <div className="flex items-center justify-between gap-4 border-t border-line px-5 py-3 md:px-7 md:py-4">
        <p aria-live="polite" className="min-w-0 font-semibold">
          {stay ? (
            <StayText stay={fromNow(stay, now)} />
          ) : (
            t(`problems.${problem}`, { ...stayLimits, lastDay, repeat })
          )}
        </p>
        <Button disabled={!stay} onClick={() => dialog.current?.close("confirmed")} className="shrink-0">
          {ui("done")}
        </Button>
      </div>
    </dialog>
  );
}

interface SegmentsProps<Choice> {
  choices: readonly Choice[];
  chosen: NoInfer<Choice>;
  labelOf: (choice: NoInfer<Choice>) => string;
  onChoose: (choice: NoInfer<Choice>) => void;
  className?: string;
}

/** One of a few, side by side. */
function Segments<Choice extends string>({
  choices,
  chosen,
  labelOf,
  onChoose,
  className,
}: SegmentsProps<Choice>) {
  return (
    <div className={clsx("flex rounded-xl bg-sunken p-1", className)}>
      {choices.map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === chosen}
          onClick={() => choice === chosen || onChoose(choice)}
          className="min-h-10 flex-auto rounded-lg px-2 text-sm font-semibold text-muted aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:ring-1 aria-pressed:ring-line-strong"
        >
          {labelOf(choice)}
        </button>
      ))}
    </div>
  );
}

/** Stands in for the calendar when the connection is lost before its script has come. */
function CalendarFallback({ days, today, onChange }: StayCalendarProps) {
  const t = useTranslations("searchForm");
  return (
    <div className="grid grid-cols-2 items-end gap-3">
      <TextField
        type="date"
        form=""
        name="from"
        label={t("from")}
        min={today}
        value={days.from}
        onChange={({ target: { value: from } }) =>
          from && onChange({ from, to: daysBetween(from, days.to) > 0 ? days.to : from })
        }
      />
      <TextField
        type="date"
        form=""
        name="to"
        label={t("to")}
        min={days.from}
        value={days.to}
        onChange={({ target }) => onChange({ from: days.from, to: target.value || days.from })}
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
