import { and, desc, eq, inArray, lt } from "drizzle-orm";
import { formatEnd } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { stayDuring } from "@/lib/core/stay";
import type { Database } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import { type BookingRow, bookingEvents } from "../tables";
import { type MailOrder, mailKey } from "./queue-mail";

/** For the owner, from what to what. It is the change that this mail was queued for, whatever came after. */
export async function describeChange(
  db: Database,
  booking: BookingRow,
  order: MailOrder,
  language: Language,
): Promise<string[]> {
  const { id, kind, key, bookingId } = bookingEvents;
  const ofBooking = eq(bookingId, booking.id);
  const queued = db
    .select({ id })
    .from(bookingEvents)
    .where(and(ofBooking, eq(kind, "mail_queued"), eq(key, mailKey(order))));
  const [change] = await db
    .select()
    .from(bookingEvents)
    .where(and(ofBooking, inArray(kind, ["extended", "plate_changed"]), lt(id, queued)))
    .orderBy(desc(id))
    .limit(1);
  // A driver who deleted her account took her plates along.
  if (!change?.details.to) return [];
  const t = translator(language);
  const [from, to] = [String(change.details.from), String(change.details.to)];
  if (change.kind === "plate_changed") return [t("bookingMail.owner_change.plate", { from, to })];
  const shown = (end: string) =>
    formatEnd(stayDuring({ start: booking.startsAt, end: new Date(end) }), language);
  return [t("bookingMail.owner_change.extended", { from: shown(from), to: shown(to) })];
}
