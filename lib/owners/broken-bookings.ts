import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { ownerBookingPath, pagePath } from "@/lib/core/links";
import type { Period, Stay } from "@/lib/core/stay";
import { isRecurring, startOfQuarter, stayDuring } from "@/lib/core/stay";
import type { WeekMask } from "@/lib/core/weekly-hours";
import { isOpenDuring } from "@/lib/core/weekly-hours";
import { occupancies } from "@/lib/listings/availability/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";

/** What a spot would offer from now on. Leave out what stays as it is. */
export interface NewOffer {
  spotId: string;
  spaces?: number;
  opening_hours?: WeekMask;
}

export interface BrokenBooking {
  spotId: string;
  /** Absent for the sample data's cars. */
  id: string | null;
  /** The first period that would break. */
  during: Period;
  stay: Stay | null;
  field: "opening_hours" | "spaces";
}

/** The bookings that new hours or fewer spaces would no longer honour: each once, earliest first. */
export async function findBrokenBookings({ db, clock }: Store, offers: NewOffer[]): Promise<BrokenBooking[]> {
  if (offers.length === 0) return [];
  const now = startOfQuarter(clock.now());
  const offerOf = new Map(offers.map((offer) => [offer.spotId, offer]));
  const given = offers.map(({ spotId, spaces, opening_hours }) => ({
    id: spotId,
    spaces,
    has_hours: Boolean(opening_hours),
  }));
  // The offset keeps the planner from working out a spot's crowded periods again for each of its bookings.
  const narrowed = sql`(
    select id, has_hours, case when offer.spaces is null then '{}'
      else periods_with_cars(id, spots.spaces, offer.spaces + 1, tstzrange(${now}, null)) end as crowded
    from json_to_recordset(${JSON.stringify(given)}) as offer (id text, spaces integer, has_hours boolean)
    join spots using (id) offset 0
  ) as narrowed`;
  const isCrowded = sql<boolean>`narrowed.crowded && ${occupancies.during}`;
  const taken = await db
    .select({
      id: occupancies.bookingId,
      spotId: occupancies.spotId,
      during: occupancies.during,
      stay: bookings.stay,
      isCrowded,
    })
    .from(occupancies)
    .innerJoin(narrowed, sql`narrowed.id = ${occupancies.spotId} and (narrowed.has_hours or ${isCrowded})`)
    .leftJoin(bookings, eq(bookings.id, occupancies.bookingId))
    .where(
      and(
        sql`${occupancies.spotId} = any(${sql.param([...offerOf.keys()])}::text[])`,
        eq(occupancies.kind, "booking"),
        isNull(occupancies.overstayId),
        sql`upper(${occupancies.during}) > ${now}`,
      ),
    )
    .orderBy(occupancies.during);
  const periods = taken.flatMap(({ isCrowded, ...booking }): BrokenBooking[] => {
    const { opening_hours } = offerOf.get(booking.spotId) ?? {};
    const ahead = booking.during.start < now ? { ...booking.during, start: now } : booking.during;
    if (opening_hours && !isOpenDuring(opening_hours, [ahead]))
      return [{ ...booking, field: "opening_hours" }];
    return isCrowded ? [{ ...booking, field: "spaces" }] : [];
  });
  const named = new Set<string>();
  return periods.filter(({ id }) => !id || (!named.has(id) && named.add(id)));
}

function describe({ stay, during }: BrokenBooking, language: Language): string {
  return formatStay(stay && isRecurring(stay) ? stay : stayDuring(during), language);
}

/** For a row of an import. */
export function brokenBookingError(broken: BrokenBooking, language: Language): AppError {
  const { field } = broken;
  const params = { stay: describe(broken, language) };
  return new AppError("invalid_input", `listing_booked_${field}`, { field, params });
}

const mostListed = 25;

/** For the form: each booking with a link to cancel it. A driver who is still paying has no plate yet. */
export async function brokenBookingsError(
  { db }: { db: Database },
  broken: BrokenBooking[],
  language: Language,
): Promise<AppError> {
  const listed = broken.slice(0, mostListed);
  const ids = listed.flatMap(({ id }) => id ?? []);
  const paid = await db
    .select({ id: bookings.id, plate: bookings.plate })
    .from(bookings)
    .where(and(inArray(bookings.id, ids), eq(bookings.status, "confirmed")));
  const links = listed.map((one) => {
    const { id } = one;
    const plate = paid.find((booking) => booking.id === id)?.plate;
    const label = `${describe(one, language)}${plate ? ` · ${plate}` : ""}`;
    return { label, path: id ? ownerBookingPath(language, id) : pagePath(language, "/owner/calendar") };
  });
  return new AppError("invalid_input", "listing_breaks_bookings", {
    params: { count: broken.length, change: listed[0]?.field ?? "" },
    links,
  });
}
