import { and, eq, gt, lte, sql } from "drizzle-orm";
import { hourMs, minuteMs } from "@/lib/core/brussels-time";
import { terms } from "@/lib/core/terms";
import type { Store } from "@/lib/platform/context";
import { bookings } from "../tables";
import { queueMail } from "./queue-mail";

const minutesBeforeEnd = 30;

/** One reminder when the access code becomes available, and one shortly before a timed stay ends. */
export async function sendReminders({ db, clock }: Store): Promise<void> {
  const now = clock.now();
  const after = (ms: number) => new Date(now.getTime() + ms);
  const active = and(eq(bookings.status, "confirmed"), gt(bookings.endsAt, now));

  const starting = await db
    .select({ id: bookings.id })
    .from(bookings)
    .where(
      and(
        active,
        gt(bookings.startsAt, now),
        lte(bookings.startsAt, after(terms.codeHoursBeforeStart * hourMs)),
        // Whoever booked later than this has only just read her confirmation.
        sql`${bookings.confirmedAt} < ${bookings.startsAt} - make_interval(hours => ${terms.codeHoursBeforeStart})`,
        sql`not exists (select from booking_events e
          where e.booking_id = bookings.id and e.kind = 'mail_queued' and e.key = 'start_reminder')`,
      ),
    );
  for (const { id } of starting) {
    await db.transaction((tx) => queueMail({ db: tx, clock }, { bookingId: id, kind: "start_reminder" }));
  }

  const ending = await db
    .select({ id: bookings.id, endsAt: bookings.endsAt })
    .from(bookings)
    .where(
      and(
        active,
        lte(bookings.endsAt, after(minutesBeforeEnd * minuteMs)),
        sql`${bookings.stay}->>'end_time' is not null`,
      ),
    );
  for (const { id, endsAt } of ending) {
    // An extended stay has a new end, and gets a new reminder.
    const request = { bookingId: id, kind: "end_reminder", about: endsAt.toISOString() } as const;
    await db.transaction((tx) => queueMail({ db: tx, clock }, request));
  }
}
