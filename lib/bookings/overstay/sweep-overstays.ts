import { lte } from "drizzle-orm";
import { terms } from "@/lib/core/terms";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Platform, Store } from "@/lib/platform/context";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import type { BookingRow } from "../tables";
import { findDue } from "./pay-overstay";
import { lapse } from "./report-overstay";
import { hoursAfter } from "./rules";
import { listOverstays, updateOverstay } from "./settle-overstay";
import { type OverstayRow, overstays } from "./tables";
import { warnDisplaced } from "./warn-displaced";

/** Warns drivers whose stay draws near, ends reports that nobody closed, and follows up what is unpaid. */
export async function sweepOverstays(context: Pick<Platform, "db" | "clock" | "log">): Promise<void> {
  const now = context.clock.now();
  const due = await context.db
    .selectDistinct({ bookingId: overstays.bookingId })
    .from(overstays)
    .where(lte(overstays.checkAt, now));
  for (const { bookingId } of due) {
    await withBooking(context, bookingId, async (store, booking) => {
      for (const overstay of await listOverstays(store.db, bookingId))
        if (overstay.checkAt && overstay.checkAt <= now) await followUp(store, booking, overstay);
    }).catch((err) => context.log.error({ err, booking: bookingId }, "An overstay could not be followed up"));
  }
}

async function followUp(store: Store, booking: BookingRow, overstay: OverstayRow): Promise<unknown> {
  const { id, bookingId, spotId, closedAt, openUntil, billedAt, step } = overstay;
  const now = store.clock.now();
  if (!closedAt) return now < openUntil ? warnDisplaced(store, spotId) : lapse(store, booking, overstay);

  const about = `${id}:${step}`;
  const unpaidAt = hoursAfter(billedAt ?? now, terms.overstayUnpaidDays * 24);
  if (now < unpaidAt) {
    await queueMail(store, { bookingId, kind: "overstay_reminder", about });
    return updateOverstay(store.db, overstay, { checkAt: unpaidAt });
  }
  const details = { amount: (await findDue(store.db, overstay))?.total ?? 0 };
  await raiseAlert(store, { kind: "overstay_unpaid", key: id, bookingId, details });
  await queueMail(store, { bookingId, kind: "owner_overstay_unpaid", about });
  return updateOverstay(store.db, overstay, { checkAt: null });
}
