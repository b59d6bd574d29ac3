import { and, eq, exists, inArray, isNull, sql } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { dayMs } from "@/lib/core/brussels-time";
import type { Payment } from "@/lib/payments/payments";
import { holdingStatuses, listPayments } from "@/lib/payments/payments";
import { payments } from "@/lib/payments/tables";
import type { Platform, Store } from "@/lib/platform/context";
import { type Database, takeTurn } from "@/lib/platform/database";
import { bookings } from "../tables";

const holdCaps = { email: 3, address: 10 };

const isHeld = eq(bookings.status, "held");

/**
 * Call it in the transaction that adds the hold, which takes its turns in one order: request key, browser, e-mail,
 * address. An unpaid change is a hold too, and a debit under way is not.
 */
export async function requireRoomForHold(
  { db: tx, settings }: Pick<Platform, "db" | "settings">,
  { email, addressKey }: { email: string; addressKey: string | null },
): Promise<void> {
  if (settings.RATE_LIMITS === "off") return;
  const isHolding = exists(
    tx
      .select()
      .from(payments)
      .where(
        and(
          eq(payments.bookingId, bookings.id),
          inArray(payments.status, holdingStatuses),
          isNull(payments.chargeRequest),
        ),
      ),
  );
  const holders = [
    ["email", bookings.email, email, isHolding],
    ["address", bookings.addressKey, addressKey, isHeld],
  ] as const;
  for (const [kind, column, value, holds] of holders) {
    if (!value) continue;
    await takeTurn(tx, kind, value);
    if ((await tx.$count(bookings, and(eq(column, value), holds))) < holdCaps[kind]) continue;
    const minutes = Math.ceil(settings.HOLD_MINUTES);
    throw new AppError("rate_limited", "holds", { params: { minutes }, retryAfterSeconds: minutes * 60 });
  }
}

export function findBrowserHolds(db: Database, browserKey: string): Promise<Payment[]> {
  const held = db
    .select({ id: bookings.id })
    .from(bookings)
    .where(and(eq(bookings.browserKey, browserKey), isHeld));
  return listPayments(db, inArray(payments.bookingId, held));
}

const keptDays = 30;

/** A checkout that was never paid is no money record, so its address and plate are not kept. */
export async function eraseAbandonedHolds({ db, clock }: Store): Promise<void> {
  const cutoff = new Date(clock.now().getTime() - keptDays * dayMs);
  await db.execute(sql`
    with abandoned as (
      select id from bookings b
      where confirmed_at is null and created_at < ${cutoff}
        and not exists (select from payments where booking_id = b.id and status not in ('expired', 'declined'))
        and not exists (select from staff_alerts where booking_id = b.id)
    ),
    events as (delete from booking_events where booking_id in (select id from abandoned)),
    attempts as (delete from payments where booking_id in (select id from abandoned)),
    unpaid as (delete from orders where booking_id in (select id from abandoned))
    delete from bookings where id in (select id from abandoned)`);
}
