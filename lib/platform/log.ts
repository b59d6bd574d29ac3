import { AsyncLocalStorage } from "node:async_hooks";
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
      serializers: { err: (error) => pino.stdSerializers.err(withoutQueryValues(error)) },
      // PostgreSQL quotes the refused row here, and the pool attaches its connection, with the password.
      redact: { paths: ["err.detail", "err.client"], remove: true },
    },
    destination,
  );
}

/** Drizzle's error quotes every value of the query, which may be an access code. Its cause does not. */
export function withoutQueryValues(error: Error): Error {
  return error instanceof Error && "params" in error && error.cause instanceof Error ? error.cause : error;
}
