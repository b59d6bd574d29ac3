import { hourMs, instantOf, today } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { terms } from "@/lib/core/terms";

export const payoutTerms = {
  /** As long as a driver can still open a case. */
  hoursAfterStay: terms.reportHoursAfterEnd,
  /** Stripe charges for each month in which an owner is paid, so smaller sums wait for the next quarter. */
  minimum: 2000,
};

/** What an owner has yet to get for one booking, or for one month of a monthly stay. */
export interface Share {
  amount: Cents;
  endsAt: Date;
  /** It was released before and did not go through, so it does not wait for the minimum again. */
  overdue: boolean;
}

export interface Payout<Paid extends Share> {
  at: Date;
  shares: Paid[];
}

export const releaseOf = (endsAt: Date) => new Date(endsAt.getTime() + payoutTerms.hoursAfterStay * hourMs);

/** A stay that ended then is released now. */
export const lastReleasedEnd = (now: Date) => new Date(now.getTime() - payoutTerms.hoursAfterStay * hourMs);

/**
 * When each share is paid if nothing changes, for the sweep and the earnings page alike. What is due is
 * paid `now`. The first payout bears the `debt`, and shares that never outweigh it are left out.
 */
export function schedulePayouts<Paid extends Share>(shares: Paid[], debt: Cents, now: Date): Payout<Paid>[] {
  const oldestFirst = shares.toSorted((a, b) => a.endsAt.getTime() - b.endsAt.getTime());
  const freeAt = (share: Share) => Math.max(releaseOf(share.endsAt).getTime(), now.getTime());
  const payouts: Payout<Paid>[] = [];
  let waiting: Paid[] = [];
  let owed = -debt;
  for (const [index, share] of oldestFirst.entries()) {
    waiting.push(share);
    owed += share.amount;
    if (owed <= 0) continue;
    const [oldest = share] = waiting;
    const at =
      owed >= payoutTerms.minimum || waiting.some(({ overdue }) => overdue)
        ? freeAt(share)
        : Math.max(freeAt(share), nextQuarter(releaseOf(oldest.endsAt)).getTime());
    const next = oldestFirst[index + 1];
    if (next && freeAt(next) <= at) continue;
    payouts.push({ at: new Date(at), shares: waiting });
    waiting = [];
    owed = 0;
  }
  return payouts;
}

function nextQuarter(after: Date): Date {
  const day = today(after);
  const year = Number(day.slice(0, 4));
  const start = ["04-01", "07-01", "10-01"].map((date) => `${year}-${date}`).find((first) => first > day);
  return instantOf(start ?? `${year + 1}-01-01`, "00:00");
}
