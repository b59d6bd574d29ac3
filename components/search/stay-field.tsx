"use client";

import { CalendarDays } from "lucide-react";
import { useTranslations } from "next-intl";
import { useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { FieldError } from "@/components/ui/field-error";
import { TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { StayText } from "@/components/ui/stay-text";
import { useHydrated } from "@/components/ui/use-hydrated";
import { type Stay, stayOf } from "@/lib/core/stay";
import { StaySheet } from "./stay-sheet";
import { TimeFields } from "./time-fields";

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
      {isHydrated ? <HiddenFields values={{ ...stayOf(stay) }} /> : <PlainFields stay={stay} />}
      {isOpen && <StaySheet stay={stay} now={now} onClose={close} />}
      {shownError && (
        <div className="px-3.5 py-2">
          <FieldError id={errorId}>{shownError}</FieldError>
        </div>
      )}
    </div>
  );
}

function PlainFields({ stay }: { stay: Stay }) {
  const t = useTranslations("searchForm");
  return (
    <div className="hidden grid-cols-2 items-end gap-3 p-3 noscript:grid">
      <TextField
        type="date"
        className="max-sm:col-span-2"
        name="from"
        label={t("from")}
        defaultValue={stay.from}
      />
      {/* Left empty for one day, so that changing the first day is enough. */}
      <TextField
        type="date"
        className="max-sm:col-span-2"
        name="to"
        label={t("to")}
        defaultValue={stay.to === stay.from ? "" : stay.to}
      />
      <TimeFields hours={stay} optional />
    </div>
  );
}
