"use client";

import { clsx } from "clsx";
import { CalendarDays } from "lucide-react";
import { useTranslations } from "next-intl";
import { useEffect, useEffectEvent, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { FieldError } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { StayText } from "@/components/ui/stay-text";
import { useHydrated } from "@/components/ui/use-hydrated";
import { isRecurring, type Stay, stayQuery } from "@/lib/core/stay";
import { recallStay, rememberStay } from "./chosen-stay";
import { PlainStayFields } from "./plain-stay-fields";
import { StaySheet } from "./stay-sheet";

interface StayFieldProps {
  stay: Stay;
  /** The server's, so that "today" depends on neither the browser's clock nor its zone. */
  now: Date;
  error?: string;
  /** Sends the form as soon as another stay has been confirmed. */
  submitsOnChange?: boolean;
  /** A word at the button's end. */
  cue?: string;
  /** Its label also names the kinds of stay. */
  namesKinds?: boolean;
}

/** The inputs of a stay: one button that opens a sheet, or plain fields without JavaScript. */
export function StayField({ stay: given, now, error, submitsOnChange, cue, namesKinds }: StayFieldProps) {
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
  const refusal = given.weekdays?.length === 0 ? t("problems.noWeekday") : error;
  const shownError = shown === given ? refusal : undefined;
  const isReadable = shown.from <= shown.to && !shown.start_time === !shown.end_time;
  const isWordy = isRecurring(shown);
  const summary = isReadable && !shownError ? <StayText stay={shown} /> : t("chooseStay");

  const restore = useEffectEvent((replaces: Stay) => {
    const left = recallStay(now);
    if (left && !submitsOnChange) setChoice({ stay: left, replaces });
  });
  useEffect(() => restore(given), [given]);

  function close(confirmed?: Stay) {
    // The form is read with the new stay, and without the sheet's own fields.
    flushSync(() => {
      setOpen(false);
      setChoice(confirmed ? { stay: confirmed, replaces: given } : choice);
    });
    if (confirmed && submitsOnChange) button.current?.form?.requestSubmit();
    else if (confirmed) rememberStay(confirmed);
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
        className="segment relative noscript:hidden"
      >
        <CalendarDays />
        <span className="min-w-0 flex-1">
          <span className="segment-label">{t(namesKinds ? "stayKinds" : "stay")}</span>{" "}
          <span className={clsx("font-semibold", isWordy && "block text-sm")}>{summary}</span>
        </span>
        {cue && <span className={clsx("link text-sm", isWordy && "absolute top-1 right-3.5")}>{cue}</span>}
      </button>
      {isHydrated ? <HiddenFields values={stayQuery(stay)} /> : <PlainStayFields stay={stay} />}
      {isOpen && <StaySheet stay={stay} now={now} onClose={close} />}
      {shownError && (
        <div className="px-3.5 py-2">
          <FieldError id={errorId}>{shownError}</FieldError>
        </div>
      )}
    </div>
  );
}
