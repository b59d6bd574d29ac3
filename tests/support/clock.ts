/** Tuesday 20 April 2027, 10:05 in Brussels: two days before the Thursday that most tests book. */
export const testStart = "2027-04-20T08:05:00Z";

export function testClock(start = testStart) {
  let now = new Date(start);
  return {
    now: () => now,
    set(instant) {
      now = new Date(instant);
    },
    advance({ minutes = 0, hours = 0, days = 0 }) {
      now = new Date(now.getTime() + ((days * 24 + hours) * 60 + minutes) * 60_000);
    },
  };
}
