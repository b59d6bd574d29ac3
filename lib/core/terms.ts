/** The figures in the terms. */
export const terms = {
  version: "2",
  codeHoursBeforeStart: 24,
  /** A driver who is late may have her car behind a gate. */
  graceHoursAfterEnd: 2,
  reportHoursAfterEnd: 48,
  /** Within which a driver who reported that she cannot park is promised an answer. */
  caseAnswerHours: 48,
  /** How long before a month starts it is collected. */
  renewalDaysAhead: 10,
  /** Between the mail that announces a month and its collection. */
  renewalNoticeDays: 3,
  /** For a debit that fails once its month has begun. */
  daysToPayFailedDebit: 3,
  /** In which an owner can report a car: after its stay, or after her report was closed. */
  overstayReportHours: 24,
  /** How long a report stays open after she last confirmed it. */
  overstayOpenHours: 24,
  overstayMaxDays: 7,
  /** After extra time is billed: the one reminder, and when owner and staff hear that it is unpaid. */
  overstayReminderDays: 3,
  overstayUnpaidDays: 7,
  /** Before she arrives, a driver is warned that such a car is in her space. */
  displacedWarningHours: 12,
  /** After it has gone, she can still cancel for free. */
  displacedGraceMinutes: 60,
  /** Longer than the 13 months in which a payer can contest a payment with her bank. */
  driverDetailsKeptDays: 400,
};

export function isFreeToCancel(booking: { startsAt: Date; codeShownAt: Date | null }, now: Date): boolean {
  return now < booking.startsAt && !booking.codeShownAt;
}
