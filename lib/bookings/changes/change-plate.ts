import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import type { Store } from "@/lib/platform/context";
import { updateBooking, withPass } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { plateInput } from "../plate";
import { recordEvent } from "../record-event";
import { bookingEvents } from "../tables";
import { requireActive } from "../terms";

/** Each change mails the owner. */
const maxChanges = 10;

export async function changePlate(
  context: Store,
  input: { pass: unknown; plate: unknown },
): Promise<{ changed: boolean }> {
  const { plate } = parseInput(z.object({ plate: plateInput }), input);
  return withPass(context, input.pass, async (store, booking) => {
    requireActive(booking, store.clock.now());
    if (plate === booking.plate) return { changed: false };
    const changes = and(eq(bookingEvents.bookingId, booking.id), eq(bookingEvents.kind, "plate_changed"));
    if ((await store.db.$count(bookingEvents, changes)) >= maxChanges) {
      throw new AppError("rate_limited", "plate_changes", { field: "plate", params: { max: maxChanges } });
    }
    await updateBooking(store.db, booking, { plate });
    await recordEvent(store, booking.id, "plate_changed", { from: booking.plate, to: plate });
    const mail = { bookingId: booking.id, changed: "plate", about: randomUUID() } as const;
    await queueMail(store, { ...mail, kind: "change" });
    await queueMail(store, { ...mail, kind: "owner_change" });
    return { changed: true };
  });
}
