import { and, eq, gt } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { instantOf } from "@/lib/core/brussels-time";
import { optional, parseInput } from "@/lib/core/input";
import { terms } from "@/lib/core/terms";
import type { Store } from "@/lib/platform/context";
import { openCase } from "../cases/open-case";
import { bookingNotFound, findById, findByPass, withBooking } from "../find-booking";
import { addMessage } from "../messages/add-message";
import { messageText } from "../messages/send-message";
import { recordEvent } from "../record-event";
import { type BookingRow, bookings } from "../tables";
import { disputeIfBlockedIn } from "./blocked-in";
import { isDisputed, isInTimeToReport, isOpenToAnswers, isVoid, lastEnd, reportRunsUntil } from "./rules";
import { applyNews, closing, listOverstays, readPaid, showCar, updateOverstay } from "./settle-overstay";
import { type OverstayRow, overstays } from "./tables";

export type ByOwner = { actor: Actor; booking_id: unknown };
export type ByDriver = { pass: unknown };
type About = { overstay_id?: unknown };

/** "The car is still here". Said again, it keeps the report open, or opens it anew whatever the driver has said. */
export async function reportOverstay(context: Store, input: ByOwner): Promise<void> {
  await withBooking(context, (await findOfParty(context, input)).id, async (store, booking) => {
    const { db, clock } = store;
    const { id: bookingId, spotId } = booking;
    const now = clock.now();
    const reportable = await findReportable(store, booking);
    if (!reportable)
      throw new AppError("invalid_input", "no_overstay_now", {
        params: { hours: terms.overstayReportHours },
      });
    const { endedAt, openUntil } = reportable;
    const known = await listOverstays(db, bookingId);
    for (const earlier of known)
      if (!earlier.closedAt && earlier.endedAt < endedAt) await lapse(store, booking, earlier);

    const seen = { seenAt: now, openUntil };
    const report = known.find((each) => each.endedAt.getTime() === endedAt.getTime());
    if (report && !report.closedAt) return showCar(store, await updateOverstay(db, report, seen));
    await recordEvent(store, bookingId, "overstay_reported");
    if (report) {
      const reopened = {
        closedAt: null,
        ending: null,
        leftAt: null,
        goneAt: null,
        reports: report.reports + 1,
      };
      await applyNews(store, booking, report, { ...seen, ...reopened });
    } else {
      const [added] = await db
        .insert(overstays)
        .values({ ...seen, bookingId, spotId, endedAt, reportedAt: now })
        .returning();
      if (!added) throw new Error("The report was not stored");
      await applyNews(store, booking, added, {});
    }
    await disputeIfBlockedIn(store, booking);
  });
}

/** The visit that the owner can report now, and until when that report would run. */
export async function findReportable({ db, clock }: Store, booking: BookingRow) {
  const { id, spotId, plate, email } = booking;
  const now = clock.now();
  const endedAt = lastEnd(booking, now);
  if (!endedAt || !isInTimeToReport(booking, await listOverstays(db, id), endedAt, now)) return undefined;
  const ofCar = await db
    .select()
    .from(bookings)
    .where(
      and(
        eq(bookings.spotId, spotId),
        eq(bookings.plate, plate),
        eq(bookings.email, email),
        eq(bookings.status, "confirmed"),
        gt(bookings.endsAt, endedAt),
      ),
    );
  const openUntil = reportRunsUntil(booking, ofCar, endedAt, now);
  return now < openUntil ? { endedAt, openUntil } : undefined;
}

/** Ends a report that nobody closed. It counts until the owner last saw the car. */
export async function lapse(store: Store, booking: BookingRow, overstay: OverstayRow): Promise<void> {
  await recordEvent(store, booking.id, "overstay_lapsed");
  await applyNews(store, booking, overstay, closing(overstay, "lapsed", store.clock.now()));
}

const timeInput = z.object({ at: optional(z.iso.datetime({ local: true, precision: -1 }).length(16)) });

/** The driver or the owner says when the car left, in Belgian time, or else now. Each says it once. */
export function sayCarLeft(context: Store, input: (ByOwner | ByDriver) & About & { at?: unknown }) {
  return answer(context, input, async (store, booking, overstay) => {
    const now = store.clock.now();
    const [side, ending] = "pass" in input ? (["leftAt", "left"] as const) : (["goneAt", "gone"] as const);
    if (overstay[side]) return;
    if (!(await canGiveTime(store, overstay, side))) throw settled();
    const { at } = parseInput(timeInput, input);
    const time = at ? instantOf(at.slice(0, 10), at.slice(11)) : now;
    if (time > now || time < booking.startsAt)
      throw new AppError("invalid_input", "left_when", { field: "at" });
    await recordEvent(store, booking.id, `overstay_${ending}`, { left_at: time.toISOString() });
    await applyNews(store, booking, overstay, { [side]: time, ...closing(overstay, ending, now) });
  });
}

/** What is paid changes only through support. Once the driver has given her time, the owner's changes no price. */
export async function canGiveTime(
  { db, clock }: Store,
  overstay: OverstayRow,
  side: "leftAt" | "goneAt",
): Promise<boolean> {
  // By the terms, a report that ran out counts until her last tap.
  if (overstay[side] || (side === "goneAt" && overstay.ending === "lapsed")) return false;
  const isPaid = overstay.closedAt && !overstay.orderId && (await readPaid(db, overstay)) > 0;
  return isOpenToAnswers(overstay, clock.now()) && (!isPaid || overstay.leftAt !== null);
}

/** The owner takes her report back. Nothing is owed, and what was paid goes back. */
export function withdrawReport(context: Store, input: ByOwner & About) {
  return answer(context, input, async (store, booking, overstay) => {
    if (isVoid(overstay)) return;
    if (!isOpenToAnswers(overstay, store.clock.now())) throw settled();
    await recordEvent(store, booking.id, "overstay_withdrawn");
    await applyNews(store, booking, overstay, closing(overstay, "withdrawn", store.clock.now()));
  });
}

const disputeInput = z.object({ message: messageText.pipe(z.string().min(1)) });

/** Either side asks support to decide. Until it has, nothing is collected. */
export function disputeOverstay(context: Store, input: (ByOwner | ByDriver) & About & { message?: unknown }) {
  return answer(context, input, async (store, booking, overstay) => {
    if (isDisputed(overstay)) return;
    if (!isOpenToAnswers(overstay, store.clock.now())) throw settled();
    const { message } = parseInput(disputeInput, input);
    // A case quotes only the driver.
    if ("pass" in input) await openCase(store, booking, { problem: "overstay", message });
    else {
      await openCase(store, booking, { problem: "overstay" });
      await addMessage(store, booking, { author: "owner", text: message, isSilent: true });
    }
    await applyNews(store, booking, overstay, { disputedAt: store.clock.now() });
  });
}

/** To anyone but its driver and its owner, a booking does not exist. */
export async function findOfParty({ db }: Store, input: ByOwner | ByDriver): Promise<BookingRow> {
  if ("pass" in input) return findByPass(db, input.pass);
  const { actor } = input;
  const booking = await findById(db, input.booking_id);
  if (actor.kind !== "user" || actor.userId !== booking.ownerId) throw bookingNotFound();
  return booking;
}

export async function answer<Result>(
  context: Store,
  input: (ByOwner | ByDriver) & About,
  work: (store: Store, booking: BookingRow, overstay: OverstayRow) => Promise<Result>,
): Promise<Result> {
  return withBooking(context, (await findOfParty(context, input)).id, async (store, booking) => {
    const overstay = (await listOverstays(store.db, booking.id)).find(({ id }) => id === input.overstay_id);
    if (!overstay) throw new AppError("not_found", "general");
    return work(store, booking, overstay);
  });
}

export const settled = () => new AppError("invalid_input", "overstay_settled");
