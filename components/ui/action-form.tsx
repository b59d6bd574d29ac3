"use client";

import { clsx } from "clsx";
import { type ComponentProps, createContext, useActionState, useEffect, useRef } from "react";
import type { FormState } from "@/lib/core/form-state";
import { Notice } from "./notice";

export const FormStateContext = createContext<FormState>({});

export type FormAction = (previous: FormState, form: FormData) => Promise<FormState>;

/**
 * A form that posts to a server action, with or without JavaScript. The fields inside it find their
 * own error and what was typed by their `name`.
 */
export function ActionForm({
  action,
  className = "grid gap-5",
  children,
  ...props
}: Omit<ComponentProps<"form">, "action" | "ref"> & { action: FormAction }) {
  const [state, send] = useActionState(action, {});
  const form = useRef<HTMLFormElement>(null);

  useEffect(() => {
    if (!state.error && !state.confirmation) return;
    const find = (selector: string) => form.current?.querySelector<HTMLElement>(selector);
    (find("[aria-invalid=true]") ?? find("[data-outcome]"))?.focus();
  }, [state]);

  return (
    <form ref={form} action={send} className={clsx("group/form", className)} {...props}>
      {state.error && (
        <Notice tone="danger" data-outcome tabIndex={-1} className="group-has-aria-invalid/form:hidden">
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
