import { inArray } from "drizzle-orm";
import { z } from "zod";
import { numeric, parseInput } from "@/lib/core/input";
import { noticeChoices } from "@/lib/listings/listing";
import { spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import { lockChosenSpots, type SpotChoice } from "../own-spots";

const noticeInput = z.object({ notice_minutes: numeric(z.literal(noticeChoices)) });

/** How long before its start a stay must be booked. Bookings and holds that stand are not judged again. */
export function setNotice(
  { db, clock }: Store,
  input: SpotChoice & { notice_minutes?: unknown },
): Promise<void> {
  return db.transaction(async (tx) => {
    const spotIds = await lockChosenSpots(tx, input);
    const noticeMinutes = parseInput(noticeInput, input).notice_minutes;
    await tx.update(spots).set({ noticeMinutes, updatedAt: clock.now() }).where(inArray(spots.id, spotIds));
  });
}
