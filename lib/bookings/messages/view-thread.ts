import { and, desc, eq, isNull } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { hourMs } from "@/lib/core/brussels-time";
import { messageLimits } from "@/lib/core/message-limits";
import { terms } from "@/lib/core/terms";
import type { Store } from "@/lib/platform/context";
import { caseKindOf } from "../cases/problems-and-findings";
import { supportCases } from "../cases/tables";
import type { BookingRow } from "../tables";
import { hasAccess } from "../terms";
import { visitsOf } from "../visits";
import { type Phrase, phrasesOf } from "./phrases";
import { type Message, readMessagePhoto, readMessages } from "./read-messages";
import { bookingMessages, unsharedPhones } from "./tables";
import { findThread, isThreadOpen, type Side, type ThreadAccess } from "./thread-access";

export interface ThreadView {
  side: Side;
  messages: Message[];
  isOpen: boolean;
  /** The other side's, around a visit. */
  phone: string | null;
  /** What she can send with one tap. */
  phrases: Phrase[];
  /** Changes when there is something new to show. */
  version: string;
}

/** For the pass and the owner's booking page alone. What it gives counts as read. */
export async function viewThread(store: Store, access: ThreadAccess): Promise<ThreadView> {
  const { booking, side } = await findThread(store.db, access);
  // Before the messages, so that one that arrives in between is still news.
  const state = await readState(store, booking, side);
  const canBeCalled = Boolean(await phoneShownTo(store, booking, side === "guest" ? "owner" : "guest"));
  const phrases = phrasesOf[side].filter((phrase) => phrase !== "call_me" || canBeCalled);
  return { ...state, side, phrases, messages: await readMessages(store.db, booking, side) };
}

/** What an open page asks every few seconds. */
export async function threadVersion(store: Store, access: ThreadAccess): Promise<string> {
  const { booking, side } = await findThread(store.db, access);
  return (await readState(store, booking, side)).version;
}

export async function viewMessagePhoto({ db }: Store, input: ThreadAccess & { message_id: unknown }) {
  return readMessagePhoto(db, (await findThread(db, input)).booking, input.message_id);
}

export async function viewOwnerPhone(store: Store, access: { pass: unknown }): Promise<string | null> {
  return phoneShownTo(store, (await findThread(store.db, access)).booking, "guest");
}

async function readState(store: Store, booking: BookingRow, side: Side) {
  const [last] = await store.db
    .select({ id: bookingMessages.id })
    .from(bookingMessages)
    .where(eq(bookingMessages.bookingId, booking.id))
    .orderBy(desc(bookingMessages.number))
    .limit(1);
  const isOpen = await isThreadOpen(store, booking);
  const phone = await phoneShownTo(store, booking, side);
  return { isOpen, phone, version: [last?.id, isOpen, Boolean(phone)].join() };
}

/** The other side's number: around each visit, and while the car is reported as blocked in or still there. */
async function phoneShownTo({ db, clock }: Store, booking: BookingRow, side: Side): Promise<string | null> {
  const { bookingId, problem, closedAt } = supportCases;
  const open = await db
    .select({ problem })
    .from(supportCases)
    .where(and(eq(bookingId, booking.id), isNull(closedAt)));
  const reported = open.map((report) => caseKindOf(report.problem));
  const isStuck = reported.includes("cannot_leave");
  if (!isStuck && !isAroundVisit(booking, clock.now())) return null;
  if (side === "guest") {
    const [owner] = await db.select({ phone: users.phone }).from(users).where(eq(users.id, booking.ownerId));
    return owner?.phone ?? null;
  }
  // The report under which she was told so also covered not getting out.
  if (isStuck || reported.includes("cannot_park")) return booking.phone;
  return (await db.$count(unsharedPhones, eq(unsharedPhones.bookingId, booking.id))) > 0
    ? null
    : booking.phone;
}

function isAroundVisit(booking: BookingRow, now: Date): boolean {
  const soon = new Date(now.getTime() + messageLimits.phoneHoursBeforeStart * hourMs);
  const graceAgo = new Date(now.getTime() - terms.graceHoursAfterEnd * hourMs);
  const isNear = visitsOf(booking).some(({ start, end }) => start <= soon && graceAgo < end);
  // A car that is reported as still there keeps its access for longer.
  const isStillThere = booking.endsAt <= now && hasAccess(booking, now);
  return booking.status === "confirmed" && (isNear || isStillThere);
}
