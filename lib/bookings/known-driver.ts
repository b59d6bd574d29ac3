import { timingSafeEqual } from "node:crypto";
import { eq } from "drizzle-orm";
import { hourMs } from "@/lib/core/brussels-time";
import { terms } from "@/lib/core/terms";
import type { Platform } from "@/lib/platform/context";
import { keyedHash } from "@/lib/platform/ids-and-secrets";
import { type BookingRow, bookings } from "./tables";

type DriverDetails = Pick<BookingRow, "email" | "plate" | "phone">;

/** Lets a link fill in a driver's details without holding them. It opens no pass, and ends with hers. */
export function driverKeyOf(settings: Platform["settings"], { reference, pass }: BookingRow): string {
  return `${reference}-${keyedHash(settings, `driver ${pass}`).slice(0, 22)}`;
}

/** The details behind a key, for as long as a problem with that stay can be reported. */
export async function findKnownDriver(
  { db, clock, settings }: Pick<Platform, "db" | "clock" | "settings">,
  key: string | undefined,
): Promise<DriverDetails | undefined> {
  const [given, reference] = key?.match(/^(\w{8})-[\w-]{22}$/) ?? [];
  if (!given || !reference) return undefined;
  const [booking] = await db.select().from(bookings).where(eq(bookings.reference, reference));
  if (!booking || !timingSafeEqual(Buffer.from(given), Buffer.from(driverKeyOf(settings, booking))))
    return undefined;
  const { email, plate, phone, endsAt } = booking;
  const isCurrent = clock.now().getTime() <= endsAt.getTime() + terms.reportHoursAfterEnd * hourMs;
  return isCurrent ? { email, plate, phone } : undefined;
}
