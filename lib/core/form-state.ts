import type { ErrorLink } from "./app-error";

/** A form's text by field name. A name that is sent more than once, such as checkboxes, gives a list. */
export type FormValues = Record<string, string | string[] | undefined>;

/** What a form shows after it was sent. */
export interface FormState {
  /** What was typed, when it was refused. */
  values?: FormValues;
  /** Shown beside `field`, as `besideField` if given, or above the form when the form shows no such field. */
  error?: { detail: string; besideField?: string; field?: string; links?: ErrorLink[] };
  confirmation?: string;
}
