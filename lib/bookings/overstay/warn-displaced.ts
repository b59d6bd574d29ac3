import { and, asc, eq, isNull, sql } from "drizzle-orm";
import { type Day, today } from "@/lib/core/brussels-time";
import { daysOf, type Period, periodOf, wholeDays } from "@/lib/core/stay";
import { terms } from "@/lib/core/terms";
import { isFullyBooked } from "@/lib/listings/availability/count-free-spaces";
import { occupancies } from "@/lib/listings/availability/tables";
import { rangeLiteral } from "@/lib/platform/columns";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import { type BookingRow, bookings } from "../tables";
import { visitsLeft } from "../visits";
import { lockSpot } from "./car-space";
import { freeUntil, hoursAfter } from "./rules";
import { type DisplacementRow, displacements, type OverstayRow, overstays } from "./tables";

/**
 * Warns the drivers for whom a spot has no space left, and tells those for whom it has one again. It takes none
 * of their bookings' locks, which come before a spot's.
 */
export async function warnDisplaced(store: Store, spotId: string, { isUnconfirmed = false } = {}) {
  const { db, clock } = store;
  const now = clock.now();
  const spaces = (await lockSpot(db, spotId)) ?? 0;
  const displaced = (await findDisplaced(db, spotId, spaces, now)).flatMap(({ booking, during }) =>
    booking?.status === "confirmed" ? (lostVisit(booking, arrivalOf(during, now)) ?? []) : [],
  );
  const standing = await db
    .select()
    .from(displacements)
    .where(and(eq(displacements.spotId, spotId), isNull(displacements.clearedAt)));
  const isSame = (one: LostVisit) => (other: LostVisit) =>
    one.bookingId === other.bookingId && one.day === other.day;

  for (const warning of standing.filter((each) => !displaced.some(isSame(each)))) {
    const { bookingId, day, warnedAt } = warning;
    await db.update(displacements).set({ clearedAt: now, isUnconfirmed }).where(rowOf(warning));
    await queueMail(store, { bookingId, kind: "space_free", about: `${day}:${warnedAt.getTime()}` });
  }
  for (const visit of displaced.filter((each) => !standing.some(isSame(each)))) {
    const { bookingId, day } = visit;
    const warning = { ...visit, spotId, warnedAt: now, clearedAt: null };
    await db
      .insert(displacements)
      .values(warning)
      .onConflictDoUpdate({ target: [displacements.bookingId, displacements.day], set: warning });
    await recordEvent(store, bookingId, "space_taken", { days: day });
    await queueMail(store, { bookingId, kind: "space_taken", about: `${day}:${now.getTime()}` });
  }
}

/** The first warning on which she can still cancel for free, or that of one day. */
export async function findWarning(
  db: Database,
  { id, status, stay }: BookingRow,
  now: Date,
  day?: Day,
): Promise<DisplacementRow | undefined> {
  if (status !== "confirmed") return undefined;
  const warnings = await db
    .select()
    .from(displacements)
    .where(
      and(
        eq(displacements.bookingId, id),
        isNull(displacements.givenUpAt),
        day ? eq(displacements.day, day) : undefined,
      ),
    )
    .orderBy(displacements.day);
  return warnings.find((warning) => now < freeUntil(warning) && daysOf(stay).includes(warning.day));
}

type LostVisit = Pick<DisplacementRow, "bookingId" | "day" | "endsAt">;

export const rowOf = ({ bookingId, day }: LostVisit) =>
  and(eq(displacements.bookingId, bookingId), eq(displacements.day, day));

export const listOpenAt = (db: Database, spotId: string): Promise<OverstayRow[]> =>
  db
    .select()
    .from(overstays)
    .where(and(eq(overstays.spotId, spotId), isNull(overstays.closedAt)));

/** Gives out the spaces in the order of arrival. Whoever came before a car was due to leave has hers. */
async function findDisplaced(db: Database, spotId: string, spaces: number, now: Date) {
  const cars = await listOpenAt(db, spotId);
  if (cars.length === 0) return [];
  const soon = { start: now, end: hoursAfter(now, terms.displacedWarningHours) };
  // Saves reading a lot's thousands of arrivals at each sale, while there is room for them all.
  if (spaces >= cars.length && !(await isFullyBooked(db, spotId, soon, cars.length - 1))) return [];
  const arrivals = await db
    .select({ during: occupancies.during, booking: bookings })
    .from(occupancies)
    .leftJoin(bookings, eq(bookings.id, occupancies.bookingId))
    .where(
      and(
        eq(occupancies.spotId, spotId),
        eq(occupancies.kind, "booking"),
        isNull(occupancies.overstayId),
        sql`${occupancies.during} && ${rangeLiteral(soon)}::tstzrange`,
      ),
    )
    .orderBy(sql`lower(${occupancies.during})`, asc(bookings.createdAt), asc(bookings.id));
  const parked: Period[] = [];
  return arrivals.filter(({ during, booking }) => {
    const at = arrivalOf(during, now);
    const staying = cars.filter(({ openUntil }) => at < openUntil);
    // The time that she holds to extend is that same car.
    if (staying.some(({ bookingId }) => bookingId === booking?.id)) return false;
    const before = staying.filter(({ endedAt }) => endedAt <= during.start);
    const isFull = before.length + parked.filter(({ end }) => at < end).length >= spaces;
    if (isFull && before.length > 0) return true;
    parked.push(during);
    return false;
  });
}

const arrivalOf = ({ start }: Period, now: Date) => new Date(Math.max(start.getTime(), now.getTime()));

function lostVisit(booking: BookingRow, at: Date): LostVisit | undefined {
  const [visit] = visitsLeft(booking, at);
  // Time that she only holds for a move is no visit yet.
  if (!visit || at < visit.start) return undefined;
  const stay = visit.stay.monthly ? wholeDays(today(at)) : visit.stay;
  return {
    bookingId: booking.id,
    day: stay.from,
    endsAt: visit.stay.monthly ? periodOf(stay).end : visit.end,
  };
}
