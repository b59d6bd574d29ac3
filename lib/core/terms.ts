/** The figures in the terms. */
export const terms = {
  version: "1",
  codeHoursBeforeStart: 24,
  /** A driver who is late may have her car behind a gate. */
  graceHoursAfterEnd: 2,
  reportHoursAfterEnd: 48,
  /** Within which a driver who reported that she cannot park is promised an answer. */
  caseAnswerHours: 48,
  /** Longer than the 13 months in which a payer can contest a payment with her bank. */
  driverDetailsKeptDays: 400,
};

export function isFreeToCancel(booking: { startsAt: Date; codeShownAt: Date | null }, now: Date): boolean {
  return now < booking.startsAt && !booking.codeShownAt;
}
