"use client";

import { type ComponentProps, use, useState } from "react";
import { FormStateContext } from "./action-form";
import { TextField, useTyped } from "./fields";

export interface Verdict {
  error?: string;
  /** Replaces the hint, such as the number as it was read. */
  confirmation?: string;
}

type CheckedFieldProps = ComponentProps<typeof TextField> & {
  /** Never asked about an empty field. It calls what the server calls, which has the last word. */
  check: (typed: string) => Verdict;
  /** With this many digits the number is whole, so a fault shows without waiting for her to leave the field. */
  digits?: number;
};

/** A number with check digits, checked as she types. It does not complain of one that is still unfinished. */
export function CheckedField({ check, digits = Number.POSITIVE_INFINITY, ...field }: CheckedFieldProps) {
  const form = use(FormStateContext);
  const sent = useTyped(field.name)?.[0];
  const [edit, setEdit] = useState<{ text: string; since: typeof form; isTyping: boolean }>();
  const isEdited = edit?.since === form;
  const typed = String(field.value ?? (isEdited ? edit.text : (sent ?? field.defaultValue ?? "")));
  const { error, confirmation }: Verdict = typed.trim() ? check(typed) : {};
  const isUnfinished = isEdited && edit.isTyping && typed.replace(/\D/g, "").length < digits;
  const wasRefused = form.error?.field === field.name;
  const isRefused = wasRefused && !isEdited;
  return (
    <TextField
      autoComplete="off"
      spellCheck={false}
      {...field}
      // The server's refusal stands until she changes the number, and an empty text then hides it.
      error={field.error ?? (isRefused ? undefined : (!isUnfinished && error) || "")}
      // Or the form would repeat the old refusal at its top.
      data-corrected={(wasRefused && isEdited) || undefined}
      hint={
        confirmation && !isRefused ? (
          <span className="font-medium text-accent">{confirmation}</span>
        ) : (
          field.hint
        )
      }
      onChange={(event) => {
        setEdit({ text: event.target.value, since: form, isTyping: true });
        field.onChange?.(event);
      }}
      onBlur={(event) => {
        if (isEdited) setEdit({ ...edit, isTyping: false });
        field.onBlur?.(event);
      }}
    />
  );
}
