export const calendarLimits = {
  /** Shown, and changed, at once. */
  spots: 50,
  bookingsPerPage: 25,
  daysAhead: 365,
  /** In a feed, a month or a closure. */
  bookings: 5000,
  feedDaysBack: 35,
};

/** In minutes. */
export const noticeChoices = [0, 30, 60, 120, 240, 720, 1440, 2880, 10080];
