import pino from "pino";

export type Logger = pino.Logger;

/** JSON lines on standard error, which leaves standard output to a command's result. */
export function createLogger(level: pino.LevelWithSilent): Logger {
  return pino({ level, base: null, timestamp: pino.stdTimeFunctions.isoTime }, pino.destination(2));
}
