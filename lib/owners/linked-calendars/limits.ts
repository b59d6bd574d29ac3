/** What one calendar may cost the server, and how often it is asked. */
export const calendarLimits = {
  perOwner: 5,
  megabytes: 10,
  redirects: 5,
  /** For the whole download, with its redirects. */
  fetchSeconds: 15,
  readSeconds: 10,
  heapMegabytes: 256,
  /** Events that count in the coming year, each repeat by itself. */
  occurrences: 5000,
  /** Repeats that are walked through to find those, since some rules are followed from their first event. */
  repeats: 300_000,
  syncMinutes: 30,
  /** How long it fails before she is mailed. */
  failingHours: 6,
};

export type CalendarLimits = typeof calendarLimits;
