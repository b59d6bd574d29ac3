import { lt, ne, sql } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { dayMs } from "@/lib/core/brussels-time";
import { terms } from "@/lib/core/terms";
import type { Platform } from "@/lib/platform/context";
import { eraseDriverDetails } from "./forget-person";

/** Purges plates and contact details on the schedule that the privacy page states. */
export async function erasePastDrivers({ db, clock }: Pick<Platform, "db" | "clock">): Promise<void> {
  const cutoff = new Date(clock.now().getTime() - terms.driverDetailsKeptDays * dayMs);
  const which = sql`${lt(bookings.endsAt, cutoff)} and ${ne(bookings.email, "")}`;
  await db.transaction((tx) => eraseDriverDetails(tx, which));
}
