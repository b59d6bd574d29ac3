import type messages from "@/messages/en.json";

type Sentences = (typeof messages)["errors"];

export type ErrorCode = keyof Sentences;

/** Picks one of the code's sentences in `messages/*.json`, under `errors.<code>.<reason>`. */
export type Reason<Code extends ErrorCode> = keyof Sentences[Code] & string;

export interface ErrorLink {
  label: string;
  path: string;
}

export interface ErrorDetails {
  /** The input to change, by its public name, so that a form can put the sentence beside it. */
  field?: string;
  /** Values for the sentence. */
  params?: Record<string, string | number>;
  /** Other inputs that would work, such as near matches for a place. */
  suggestions?: string[];
  /** Pages on which what stands in the way can be dealt with. */
  links?: ErrorLink[];
  retryAfterSeconds?: number;
  cause?: unknown;
}

const brand = Symbol.for("oprit.app-error");

/** A broken rule: a code with parameters, which each entry point puts into words. */
export class AppError<Code extends ErrorCode = ErrorCode> extends Error {
  readonly [brand] = true;
  readonly code: Code;
  readonly reason: string;
  readonly details: ErrorDetails;

  constructor(code: Code, reason: Reason<Code>, details: ErrorDetails = {}) {
    super(`${code}.${reason}`, { cause: details.cause });
    this.code = code;
    this.reason = reason;
    this.details = details;
  }
}

/** Use instead of `instanceof`: the launcher and each route bundle hold their own copy of the class. */
export function isAppError(error: unknown, code?: ErrorCode): error is AppError {
  return error instanceof Error && brand in error && (!code || (error as AppError).code === code);
}
