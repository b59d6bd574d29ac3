import { and, eq, gt, isNull, or } from "drizzle-orm";
import type { Store } from "@/lib/platform/context";
import { openCase } from "../cases/open-case";
import { supportCases } from "../cases/tables";
import type { BookingRow } from "../tables";
import { isDisputed, isOpenToAnswers } from "./rules";
import { applyNews, listOverstays } from "./settle-overstay";

/**
 * A driver who said that she cannot leave has disputed her extra time, whichever report came first. Call it under
 * the booking's lock.
 */
export async function disputeIfBlockedIn(store: Store, booking: BookingRow): Promise<void> {
  const now = store.clock.now();
  const [overstay] = await listOverstays(store.db, booking.id);
  if (!overstay || isDisputed(overstay) || !isOpenToAnswers(overstay, now)) return;
  if (overstay.closedAt && overstay.price === 0) return;
  const { bookingId, problem, closedAt } = supportCases;
  const wasBlockedIn = and(
    eq(bookingId, booking.id),
    eq(problem, "cannot_leave"),
    or(isNull(closedAt), gt(closedAt, overstay.endedAt)),
  );
  if ((await store.db.$count(supportCases, wasBlockedIn)) === 0) return;
  await openCase(store, booking, { problem: "overstay" });
  await applyNews(store, booking, overstay, { disputedAt: now });
}
