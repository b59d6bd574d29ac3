"use client";

import { clsx } from "clsx";
import {
  type ComponentProps,
  createContext,
  type SubmitEvent,
  startTransition,
  useActionState,
  useEffect,
  useRef,
} from "react";
import { requestFormReset } from "react-dom";
import type { FormState } from "@/lib/core/form-state";
import { answerTo } from "./connection";
import { Notice } from "./notice";
import { useHydrated } from "./use-hydrated";

export const FormStateContext = createContext<FormState>({});

export type FormAction = (previous: FormState, form: FormData) => Promise<FormState>;

/**
 * A form that posts to a server action, with or without JavaScript. The fields inside it find their
 * own error and what was typed by their `name`. It is sent once at a time, and stays as it is until the
 * action has succeeded.
 */
export function ActionForm({
  action,
  className = "grid gap-5",
  children,
  ...props
}: Omit<ComponentProps<"form">, "action" | "ref" | "onSubmit"> & { action: FormAction }) {
  const form = useRef<HTMLFormElement>(null);
  // Only the server action itself can be written into a form that works without JavaScript.
  const [state, send, isSending] = useActionState(useHydrated() ? sendFromPage : action, {});

  async function sendFromPage(previous: FormState, fields: FormData) {
    const answer = await answerTo(() => action(previous, fields));
    const isDone = answer && !answer.values && !answer.error;
    if (isDone) startTransition(() => void (form.current && requestFormReset(form.current)));
    return answer ?? previous;
  }

  // Left to itself, React would queue a second press, and reset the form whatever the answer.
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget, event.submitter);
    if (!isSending) startTransition(() => send(fields));
  }

  useEffect(() => {
    if (!state.error && !state.confirmation) return;
    const find = (selector: string) => form.current?.querySelector<HTMLElement>(selector);
    (find("[aria-invalid=true]") ?? find("[data-outcome]"))?.focus();
  }, [state]);

  return (
    // biome-ignore lint/correctness/noRestrictedElements: This is the form that the others use.
    <form ref={form} action={send} onSubmit={submit} className={clsx("group/form", className)} {...props}>
      {state.error && (
        <Notice
          tone="danger"
          data-outcome
          tabIndex={-1}
          autoFocus
          className="group-has-aria-invalid/form:hidden group-has-data-corrected/form:hidden"
        >
          <p>{state.error.detail}</p>
          {state.error.links?.map(({ label, path }) => (
            // In a new tab, so that what was typed here stays.
            <a
              key={path}
              href={path}
              target="_blank"
              rel="noopener"
              className="block py-1.5 font-semibold underline underline-offset-4"
            >
              {label}
            </a>
          ))}
        </Notice>
      )}
      {state.confirmation && (
        <Notice tone="success" data-outcome tabIndex={-1}>
          {state.confirmation}
        </Notice>
      )}
      <FormStateContext value={state}>{children}</FormStateContext>
    </form>
  );
}
