import { and, eq, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import { bookings } from "@/lib/bookings/tables";
import { joined, overlap } from "@/lib/core/periods";
import type { Period } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { multirangeLiteral } from "@/lib/platform/columns";
import type { Store } from "@/lib/platform/context";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { periodOfOccurrence } from "./automatic-closures";
import type { Occurrence } from "./read-calendar";
import { toldClashes } from "./tables";

/** An event or holiday during a paid booking, at the first time that it is. */
export interface Clash {
  bookingId: string;
  event: string;
  during: Period;
}

export const clashMailJob = defineJob(
  "mail-closure-clashes",
  z.object({
    ownerId: z.string(),
    source: z.enum(["calendar", "holidays"]),
    clashes: z.array(z.object({ bookingId: z.string(), start: z.number(), end: z.number() })),
  }),
);

export type ClashMail = z.output<typeof clashMailJob.payload>;

/** A hold counts once it is paid, and so at a later sync. */
export async function findClashes(
  { db, clock }: Store,
  spotIds: string[],
  occurrences: Occurrence[],
): Promise<Clash[]> {
  const now = clock.now();
  const coming = occurrences
    .map((occurrence) => ({ event: occurrence.event, during: periodOfOccurrence(occurrence) }))
    .filter(({ during }) => during.end > now);
  const periods = joined(coming.map(({ during }) => during));
  const booked = await db
    .select({ bookingId: bookings.id, taken: occupancies.during })
    .from(occupancies)
    .innerJoin(bookings, eq(bookings.id, occupancies.bookingId))
    .where(and(eq(bookings.status, "confirmed"), meets(spotIds, periods, now)))
    .orderBy(occupancies.during);

  // Both lists are by their start, so each booking needs a look only at what has begun and not yet ended.
  const clashes = new Map<string, Clash>();
  let open: typeof coming = [];
  let next = 0;
  for (const { bookingId, taken } of booked) {
    for (let one = coming[next]; one && one.during.start < taken.end; one = coming[++next]) open.push(one);
    open = open.filter(({ during }) => during.end > taken.start);
    for (const { event, during } of open.filter((one) => overlap(one.during, taken))) {
      const key = `${bookingId} ${event}`;
      if (!clashes.has(key)) clashes.set(key, { bookingId, event, during });
    }
  }
  return [...clashes.values()];
}

/** Selects the occupancies at these spots that are not over, and lie in one of the periods. */
export const meets = (spotIds: string[], periods: Period[], now: Date) =>
  and(
    inArray(occupancies.spotId, spotIds),
    sql`${occupancies.during} && ${multirangeLiteral(periods)}::tstzmultirange and upper(${occupancies.during}) > ${now}`,
  );

const rowsPerInsert = 5000;

/**
 * One mail for what she has not been told yet. An event is known again by its id or by its time, since some
 * calendars make up new ids for each download. The caller holds the spots' locks.
 */
export async function tellNewClashes(
  store: Store,
  { ownerId, source, spotIds }: Omit<ClashMail, "clashes"> & { spotIds: string[] },
  occurrences: Occurrence[],
): Promise<void> {
  const { db } = store;
  const clashes = await findClashes(store, spotIds, occurrences);
  const keysOf = ({ bookingId, event, during }: Clash) => [
    `${bookingId} ${event}`,
    `${bookingId} ${during.end.getTime()}`,
  ];
  const told = await db
    .select()
    .from(toldClashes)
    .where(inArray(toldClashes.bookingId, [...new Set(clashes.map(({ bookingId }) => bookingId))]));
  const known = new Set(told.flatMap(keysOf));
  const news = clashes.filter((clash) => !keysOf(clash).some((key) => known.has(key)));
  if (news.length === 0) return;

  for (let first = 0; first < news.length; first += rowsPerInsert)
    await db.insert(toldClashes).values(news.slice(first, first + rowsPerInsert));
  await enqueue(db, clashMailJob, {
    ownerId,
    source,
    clashes: news.map(({ bookingId, during }) => ({ bookingId, start: +during.start, end: +during.end })),
  });
}

export async function eraseOldClashes({ db }: Store): Promise<void> {
  await db
    .delete(toldClashes)
    .where(sql`not exists (select from occupancies where booking_id = told_clashes.booking_id)`);
}
