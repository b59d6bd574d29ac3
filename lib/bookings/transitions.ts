import { and, eq, sql } from "drizzle-orm";
import type { Day } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { daysOf, periodOf } from "@/lib/core/stay";
import { markPaid } from "@/lib/payments/orders";
import type { OrderRow } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Details } from "@/lib/platform/tables";
import type { MailRequest } from "./mail/queue-mail";
import { queueMail } from "./mail/queue-mail";
import { refundInFull } from "./money/refund-booking";
import type { EndCause } from "./monthly/tables";
import { followStay } from "./overstay/settle-overstay";
import { occupy } from "./periods";
import { recordEvent } from "./record-event";
import type { BookingEventKind, BookingRow, BookingStatus, Party } from "./tables";
import { bookings } from "./tables";

export type Action =
  /** Its stay is paid, in time or late. */
  | { name: "confirm" }
  /** Its hold has ended unpaid. */
  | { name: "expire" }
  /** The order for another stay is paid, or the credit for days that the driver drops or `by` cancels. */
  | { name: "change"; order: OrderRow; by?: Party; reason?: string }
  /** A later month is paid. */
  | { name: "renew"; order: OrderRow }
  /** She may park in a month whose money has yet to come. */
  | { name: "carry"; to: Day }
  /** A monthly stay gets its last day, or an earlier one. */
  | { name: "end"; by: EndCause; lastDay: Day; refund: Cents; owed: Cents; reason?: string }
  /** A driver forfeits her money by cancelling after the deadline. */
  | { name: "cancel" | "forfeit"; by: Party; at: Date; refund: Cents; reason?: string };

interface Transition {
  to: BookingStatus;
  /** In this order: a refund of all that is left, or a mail. */
  queues: ("refund" | MailRequest["kind"])[];
}

/** All that can happen to a booking. */
const transitions: Record<BookingStatus, Partial<Record<Action["name"], Transition>>> = {
  held: {
    confirm: { to: "confirmed", queues: ["confirmation", "owner_booking"] },
    expire: { to: "expired", queues: [] },
    cancel: { to: "cancelled", queues: [] },
  },
  expired: {
    confirm: { to: "confirmed", queues: ["confirmation", "owner_booking"] },
    cancel: { to: "cancelled", queues: [] },
  },
  confirmed: {
    change: { to: "confirmed", queues: ["change", "owner_change"] },
    renew: { to: "confirmed", queues: ["month_paid"] },
    carry: { to: "confirmed", queues: [] },
    end: { to: "confirmed", queues: ["monthly_end", "owner_monthly_end"] },
    cancel: { to: "cancelled", queues: ["refund", "cancellation", "owner_cancellation"] },
    forfeit: { to: "cancelled", queues: ["cancellation", "owner_cancellation"] },
  },
  cancelled: {},
};

/**
 * The one way to change a booking's status or its stay. Call it under the booking's lock, once the use case has
 * judged the request: an action that the table lacks is a fault of ours.
 */
export async function transition(store: Store, booking: BookingRow, action: Action): Promise<BookingRow> {
  const { db, clock } = store;
  const { id: bookingId, status } = booking;
  const step = transitions[status][action.name];
  if (!step) throw new Error(`No transition can ${action.name} a booking that is ${status}`);
  const { columns, event, mail } = recordsOf(action, booking, clock.now());

  // The database refuses a status that was not announced like this.
  await db.execute(sql`select set_config('oprit.transition', ${`${bookingId} ${step.to}`}, true)`);
  const [changed] = await db
    .update(bookings)
    .set({ ...columns, status: step.to, browserKey: null, addressKey: null })
    .where(and(eq(bookings.id, bookingId), eq(bookings.status, status)))
    .returning();
  if (!changed) throw new Error(`Booking ${bookingId} has changed since it was read as ${status}`);

  await occupy(store, changed, changed.status === "confirmed" ? [changed.stay] : []);
  if (event) await recordEvent(store, bookingId, event.kind, event.details);
  for (const kind of step.queues) {
    if (kind !== "refund") await queueMail(store, { ...mail, bookingId, kind });
    else await refundInFull(store, changed, "reason" in action ? action.reason : undefined);
  }
  await followStay(store, changed);
  return changed;
}

/** Closes a sale: the stay is confirmed or renewed, or the change takes effect. */
export async function fulfilOrder(store: Store, booking: BookingRow, order: OrderRow): Promise<void> {
  await markPaid(store, order);
  if (order.kind === "stay") await transition(store, booking, { name: "confirm" });
  else await transition(store, booking, { name: order.kind === "month" ? "renew" : "change", order });
}

/** What an action writes on the booking, on its timeline and in its mails. */
interface Records {
  columns?: Partial<BookingRow>;
  event?: { kind: BookingEventKind; details?: Details };
  mail?: Omit<MailRequest, "bookingId" | "kind">;
}

function recordsOf(action: Action, booking: BookingRow, now: Date): Records {
  switch (action.name) {
    case "confirm":
      return { columns: { confirmedAt: now }, event: { kind: "confirmed" } };
    case "expire":
      return {};
    case "change": {
      const { id, kind, stay, total } = action.order;
      const { start, end } = periodOf(stay);
      const columns = { stay, startsAt: start, endsAt: end };
      const amount = Math.abs(total);
      if (kind === "move") {
        const [before, after] = [JSON.stringify(booking.stay), JSON.stringify(stay)];
        return {
          columns: { ...columns, movedAt: action.order.createdAt },
          event: { kind: "moved", details: { before, after, amount: total } },
          mail: { about: id, changed: "moved" },
        };
      }
      if (kind === "drop") {
        const { by = "guest", reason = null } = action;
        const kept = daysOf(stay);
        const days = daysOf(booking.stay).filter((day) => !kept.includes(day));
        return {
          columns,
          event: { kind: "day_dropped", details: { days: days.join(), amount, by, reason } },
          mail: { about: id, changed: "dropped", amount, days, by },
        };
      }
      return {
        columns,
        event: {
          kind: "extended",
          details: { from: booking.endsAt.toISOString(), to: end.toISOString(), amount },
        },
        mail: { about: id, changed: "stay", amount },
      };
    }
    case "renew": {
      const { id, stay, total: amount } = action.order;
      return {
        columns: runningTo(booking, stay.to),
        event: { kind: "month_paid", details: { to: stay.to, amount } },
        mail: { about: id },
      };
    }
    case "carry":
      return {
        columns: runningTo(booking, action.to),
        event: { kind: "month_carried", details: { to: action.to } },
      };
    case "end": {
      const { by, lastDay, refund, owed, reason = null } = action;
      return {
        columns: { lastDay, ...(lastDay < booking.stay.to && runningTo(booking, lastDay)) },
        event: { kind: "monthly_ended", details: { by, last_day: lastDay, refund, owed, reason } },
        mail: { about: `${by}:${lastDay}`, amount: refund },
      };
    }
    case "cancel":
    case "forfeit": {
      const { by, at, refund, reason = null } = action;
      return {
        columns: { cancelledAt: at, cancelledBy: by },
        event: { kind: "cancelled", details: { by, refund, reason } },
        mail: { amount: refund },
      };
    }
  }
}

function runningTo(booking: BookingRow, to: Day): Partial<BookingRow> {
  const stay = { ...booking.stay, to };
  return { stay, endsAt: periodOf(stay).end };
}
