/** The only source of the time. Rules never call `new Date()` or SQL's `now()`, so tests can set it. */
export interface Clock {
  now(): Date;
}

export const systemClock: Clock = { now: () => new Date() };
