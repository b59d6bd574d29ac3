import { addDays, type Day } from "@/lib/core/brussels-time";
import { type Month, monthAround, monthOf } from "@/lib/core/months";
import type { Stay } from "@/lib/core/stay";
import { terms } from "@/lib/core/terms";

export const earlier = (one: Day, other: Day | null): Day => (other && other < one ? other : one);
export const later = (one: Day, other: Day): Day => (other > one ? other : one);

export const announceDay = ({ from }: Month): Day =>
  addDays(from, -terms.renewalDaysAhead - terms.renewalNoticeDays);

/** However late she is told, she has the full notice before her money is taken. */
export const collectDay = ({ from }: Month, announcedOn: Day): Day =>
  later(addDays(from, -terms.renewalDaysAhead), addDays(announcedOn, terms.renewalNoticeDays));

/** She can pay until the month starts, and always for some days after a failure. */
export const lastDayToPay = ({ from }: Month, failedOn: Day): Day =>
  later(addDays(from, -1), addDays(failedOn, terms.daysToPayFailedDebit));

/** Whether she may park in a month that is not paid yet: even if it failed today, she could pay after its start. */
export const isCarried = (month: Month, payBy: Day | null, today: Day): boolean =>
  (payBy ?? lastDayToPay(month, today)) >= month.from;

/** Before the stay begins, that is its first. */
export const monthUnderWay = ({ from }: Stay, today: Day): Month => monthAround(from, later(today, from));

/** The first end of a month that lies a whole month or more ahead. */
export const endOfNotice = (stay: Stay, today: Day): Day => monthUnderWay(stay, monthOf(today, 1).from).to;
