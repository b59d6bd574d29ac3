import { and, eq } from "drizzle-orm";
import type { Stay } from "@/lib/core/stay";
import type { Store } from "@/lib/platform/context";
import { isSecret } from "../find-booking";
import { bookings } from "../tables";
import { isActive } from "../terms";

/** The stay that the checkout with this token bought at a spot. To its driver, that must not merely read "taken". */
export async function viewOwnBooking(
  { db, clock }: Store,
  { token, spotId }: { token: unknown; spotId: string },
): Promise<Stay | undefined> {
  if (!isSecret(token)) return undefined;
  const [booking] = await db
    .select()
    .from(bookings)
    .where(and(eq(bookings.token, token), eq(bookings.spotId, spotId)));
  return booking && isActive(booking, clock.now()) ? booking.stay : undefined;
}
