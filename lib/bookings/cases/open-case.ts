import { hash } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { withoutKeys } from "@/lib/core/withhold";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import { readAccess } from "../booked-place";
import { addMessage } from "../messages/add-message";
import { requireRoom } from "../messages/send-message";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { type CaseProblem, caseKindOf } from "./problems-and-findings";
import { supportCases } from "./tables";

/**
 * Opens a driver's case, which freezes the owner's share, alerts staff and gives its id. If one of that kind
 * is open, her words go to the thread instead. The caller holds the booking's lock.
 */
export async function openCase(
  store: Store,
  booking: BookingRow,
  { problem, message: words }: { problem: CaseProblem; message?: string },
): Promise<string | null> {
  const { db, clock } = store;
  const bookingId = booking.id;
  // A code that she was never shown stays in, or her own copy of the message would tell her that she guessed it.
  const access = booking.codeShownAt && (await readAccess(db, booking.spotId));
  const message = words && withoutKeys(words, access?.accessCode ?? null);
  const [opened] = await db
    .insert(supportCases)
    .values({ problem, message, bookingId, openedAt: clock.now() })
    .onConflictDoNothing()
    .returning({ id: supportCases.id });
  if (!opened) {
    if (message) await addToCase(store, booking, message);
    return null;
  }
  await recordEvent(store, bookingId, "case_opened", { problem });
  const kind = caseKindOf(problem);
  await raiseAlert(store, {
    kind,
    key: opened.id,
    bookingId,
    details: kind === problem ? {} : { cause: problem },
  });
  return opened.id;
}

/** A report that merely arrives twice adds nothing. */
async function addToCase(store: Store, booking: BookingRow, text: string): Promise<void> {
  const same = and(eq(supportCases.bookingId, booking.id), eq(supportCases.message, text));
  if ((await store.db.$count(supportCases, same)) > 0) return;
  await requireRoom(store, booking, { side: "guest" });
  await addMessage(store, booking, { author: "guest", text, key: hash("sha256", text) });
}
