import { and, eq, gt, lte, sql } from "drizzle-orm";
import { hourMs, minuteMs } from "@/lib/core/brussels-time";
import { terms } from "@/lib/core/terms";
import type { Store } from "@/lib/platform/context";
import { type BookingRow, bookings } from "../tables";
import { queueMail } from "./queue-mail";

const minutesBeforeEnd = 30;

/** One reminder when the access code becomes available, and one shortly before a single timed stay ends. */
export async function sendReminders({ db, clock }: Store): Promise<void> {
  const now = clock.now();
  const after = (ms: number) => new Date(now.getTime() + ms);
  const active = and(eq(bookings.status, "confirmed"), gt(bookings.endsAt, now));

  const starting = await db
    .select({ id: bookings.id, movedAt: bookings.movedAt })
    .from(bookings)
    .where(
      and(
        active,
        gt(bookings.startsAt, now),
        lte(bookings.startsAt, after(terms.codeHoursBeforeStart * hourMs)),
        // Whoever booked or moved later than this has only just read her confirmation.
        sql`coalesce(${bookings.movedAt}, ${bookings.confirmedAt}) < ${bookings.startsAt} - make_interval(hours => ${terms.codeHoursBeforeStart})`,
        sql`not exists (select from booking_events e
          where e.booking_id = bookings.id and e.kind = 'mail_queued'
            and e.key = concat_ws(':', 'start_reminder', floor(extract(epoch from ${bookings.movedAt}))))`,
      ),
    );
  for (const booking of starting) {
    const request = {
      bookingId: booking.id,
      kind: "start_reminder",
      about: startReminderOf(booking),
    } as const;
    await db.transaction((tx) => queueMail({ db: tx, clock }, request));
  }

  const ending = await db
    .select({ id: bookings.id, endsAt: bookings.endsAt })
    .from(bookings)
    .where(
      and(
        active,
        lte(bookings.endsAt, after(minutesBeforeEnd * minuteMs)),
        sql`${bookings.stay}->>'end_time' is not null`,
        sql`${bookings.stay}->>'weekdays' is null`,
      ),
    );
  for (const { id, endsAt } of ending) {
    // An extended stay has a new end, and gets a new reminder.
    const request = { bookingId: id, kind: "end_reminder", about: endsAt.toISOString() } as const;
    await db.transaction((tx) => queueMail({ db: tx, clock }, request));
  }
}

/** A moved stay has a new start, and gets a new reminder. */
export function startReminderOf({ movedAt }: Pick<BookingRow, "movedAt">): string | undefined {
  return movedAt ? String(Math.floor(movedAt.getTime() / 1000)) : undefined;
}
