import { AsyncLocalStorage } from "node:async_hooks";
import type pg from "pg";
import pino from "pino";

export type Logger = pino.Logger;

/** Holds the id of the request in hand, which every line logged for it then carries. */
export const currentRequest = new AsyncLocalStorage<string>();

/** JSON lines on standard error, which leaves standard output to a command's result. */
export function createLogger(
  level: pino.LevelWithSilent,
  destination: pino.DestinationStream = pino.destination(2),
): Logger {
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      mixin: () => ({ requestId: currentRequest.getStore() }),
      serializers: {
        err: describeError,
        msg: (text) => (typeof text === "string" ? withoutParams(text) : text),
      },
    },
    destination,
  );
}

/** Only these fields: libraries attach refused rows, requests and even their connection, with its password. */
function describeError(thrown: unknown, depth = 0): unknown {
  if (!(thrown instanceof Error))
    return thrown === undefined ? undefined : { message: withoutParams(String(thrown)) };
  const {
    name,
    message,
    stack = "",
    cause,
    code,
    constraint,
    param,
    requestId,
  } = withoutQueryValues(thrown) as pg.DatabaseError & { param?: string; requestId?: string };
  return {
    type: name,
    message: withoutParams(message),
    code,
    constraint,
    // Of a request that Stripe refused.
    param,
    requestId,
    stack: stack
      .replace(message, "")
      .match(/^ +at .*/gm)
      ?.join("\n"),
    cause: depth < 5 ? describeError(cause, depth + 1) : undefined,
  };
}

/** Where a library has turned Drizzle's error into text. */
const withoutParams = (text: string) => text.replace(/\nparams: .*/s, "");

/** Drizzle's error quotes every value of the query, which may be an access code. */
export function withoutQueryValues(error: Error): Error {
  if (!(error instanceof Error && "params" in error && error.cause instanceof Error)) return error;
  const { message, code } = error.cause as pg.DatabaseError;
  // PostgreSQL itself quotes a value that it cannot read.
  if (!code?.startsWith("22")) return error.cause;
  return Object.assign(new Error(message.replace(/".*"/s, '"…"')), { code });
}
