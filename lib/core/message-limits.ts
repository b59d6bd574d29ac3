export const messageLimits = {
  characters: 1000,
  perHour: 20,
  /** For each side of a booking, in any 30 days, since a monthly stay may last for years. */
  perMonth: 200,
  photosPerMonth: 20,
  /** Time to ask about a scratch or a lost key. */
  daysAfterStay: 7,
  phoneHoursBeforeStart: 2,
};
