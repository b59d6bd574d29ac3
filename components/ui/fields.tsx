"use client";

import { clsx } from "clsx";
import { ChevronDown, CircleAlert } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { use, useId, useMemo } from "react";
import { FormStateContext } from "./action-form";
import { type OptionList, optionsHtml } from "./option-list";
import { useHydrated } from "./use-hydrated";

interface FieldProps {
  name: string;
  label: ReactNode;
  hint?: ReactNode;
  /** Needed only outside an `ActionForm`. */
  error?: string;
  className?: string;
}

/** What the form was last sent with under this name, while it is refused. Without JavaScript that is all that is left. */
export function useTyped(name: string): string[] | undefined {
  const { values } = use(FormStateContext);
  return values && [values[name] ?? []].flat();
}

/** Ties a control to its label, hint and error, and to what its form was last sent with. */
function useField<Props extends FieldProps>({ label, hint, error, className, ...own }: Props) {
  const id = useId();
  const form = use(FormStateContext);
  const refused = form.error?.field === own.name ? form.error : undefined;
  const shownError = error ?? refused?.besideField ?? refused?.detail;
  const control = {
    ...own,
    // Without JavaScript the error is a new page, which this scrolls to the field.
    ...(refused && { autoFocus: true }),
    id,
    "aria-invalid": shownError ? true : undefined,
    "aria-describedby": clsx(shownError && `${id}-error`, hint && `${id}-hint`) || undefined,
  };
  const notes = (
    <>
      {shownError && <FieldError id={`${id}-error`}>{shownError}</FieldError>}
      {hint && (
        <p id={`${id}-hint`} className="text-sm text-muted">
          {hint}
        </p>
      )}
    </>
  );
  const frame = (input: ReactNode) => (
    <div className={clsx("grid min-w-0 content-start gap-1.5", className)}>
      <label htmlFor={id} className="text-sm font-semibold">
        {label}
      </label>
      {input}
      {notes}
    </div>
  );
  const typed = useTyped(own.name);
  const isHydrated = useHydrated();
  const kept: { value?: string; defaultValue?: string } = {};
  if (typed?.length && !("value" in own)) kept.defaultValue = typed[0];
  // Without JavaScript, the state that controls a field has started afresh with the error's page.
  else if (typed?.length && !isHydrated) kept.value = typed[0];
  return { control, notes, frame, kept };
}

/** The keyboard of `type="email"` without the browser's check, which refuses pasted text that Oprit can read. */
const forEmail = {
  type: "text",
  inputMode: "email",
  autoCapitalize: "none",
  autoCorrect: "off",
  spellCheck: false,
} as const;

export function TextField(props: FieldProps & ComponentProps<"input">) {
  const { control, frame, kept } = useField(props);
  return frame(
    <input className="control" {...control} {...kept} {...(props.type === "email" && forEmail)} />,
  );
}

export function TextArea(props: FieldProps & ComponentProps<"textarea">) {
  const { control, frame, kept } = useField(props);
  return frame(<textarea rows={4} className="control" {...control} {...kept} />);
}

/** Takes its `<option>`s as children, or a long fixed list of them as `options`. */
export function SelectField({
  options,
  ...props
}: FieldProps & ComponentProps<"select"> & { options?: OptionList }) {
  const { control, frame, kept } = useField(props);
  const selected = kept.value ?? props.value ?? kept.defaultValue ?? props.defaultValue;
  const first = String(kept.defaultValue ?? props.defaultValue);
  // biome-ignore lint/correctness/useExhaustiveDependencies: React selects a later value itself, and new HTML would shut an open list.
  const html = useMemo(() => options && { __html: optionsHtml(options, selected) }, [options, first]);
  return frame(
    <div className="relative">
      {/* React reads a select's default only when it mounts. */}
      <select
        key={first}
        className="control appearance-none pr-10"
        {...control}
        {...kept}
        {...(html && { dangerouslySetInnerHTML: html })}
      />
      <ChevronDown className="pointer-events-none absolute top-1/2 right-3 size-5 -translate-y-1/2 text-muted" />
    </div>,
  );
}

/** A bare checkbox or radio button, for a label that draws the choice itself. */
export function ChoiceInput(props: ComponentProps<"input">) {
  const typed = useTyped(props.name ?? "");
  const kept = typed &&
    !("checked" in props) && { defaultChecked: typed.includes(String(props.value ?? "on")) };
  return <input {...props} {...kept} />;
}

/** With `type="radio"`, one choice of several. */
export function Checkbox(props: FieldProps & ComponentProps<"input">) {
  const { control, notes } = useField(props);
  return (
    <div
      className={clsx("grid grid-cols-[auto_1fr] content-start gap-x-3 [&>p]:col-start-2", props.className)}
    >
      <ChoiceInput type="checkbox" className="mt-2 size-5" {...control} />
      <label htmlFor={control.id} className="min-w-0 py-1.5">
        {props.label}
      </label>
      {notes}
    </div>
  );
}

export function FieldError({ id, children }: { id: string; children: ReactNode }) {
  return (
    <p id={id} role="alert" className="flex gap-1.5 text-sm font-medium text-danger">
      <CircleAlert className="mt-0.5 size-4 shrink-0" />
      <span className="min-w-0">{children}</span>
    </p>
  );
}
