import { readFileSync } from "node:fs";
import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { withBooking } from "@/lib/bookings/find-booking";
import { bookingStatuses, bookings } from "@/lib/bookings/tables";
import { transition } from "@/lib/bookings/transitions";
import { wholeDays } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { violatedConstraint } from "@/lib/platform/database";
import { filesIn } from "@/scripts/source-hash";
import { holdBooking, paidBooking, thursday } from "../support/bookings";
import { sandboxContext } from "../support/sandbox";
import { eventsOf, freeSpaces, refundsOf, statusOf } from "./support";

const context = sandboxContext({ skipSmtp: true });
const act = (booking, action) =>
  withBooking(context, booking.id, (store, row) => transition(store, row, action));

const cancellation = (name) => ({ name, by: "guest", at: context.clock.now(), refund: 0 });
const actions = {
  confirm: () => ({ name: "confirm" }),
  expire: () => ({ name: "expire" }),
  change: () => ({
    name: "change",
    order: { id: "order", stay: wholeDays(thursday, "2027-04-23"), total: 1200 },
  }),
  renew: () => ({ name: "renew", order: { id: "order", stay: wholeDays(thursday), total: 1200 } }),
  carry: () => ({ name: "carry", to: thursday }),
  end: () => ({ name: "end", by: "guest", lastDay: thursday, refund: 0, owed: 0 }),
  cancel: () => cancellation("cancel"),
  forfeit: () => cancellation("forfeit"),
};

const after = async (booking, action) => ({ ...booking, ...(await act(booking, action)) });
const bookingThatIs = {
  held: () => holdBooking(context),
  confirmed: () => paidBooking(context),
  expired: async () => after(await holdBooking(context), actions.expire()),
  cancelled: async () => after(await paidBooking(context), actions.forfeit()),
};

/** The new status, then what is queued. A pair that is absent must be refused. */
const allowed = {
  "held confirm": "confirmed confirmation owner_booking",
  "held expire": "expired",
  "held cancel": "cancelled",
  "expired confirm": "confirmed confirmation owner_booking",
  "expired cancel": "cancelled",
  "confirmed change": "confirmed change owner_change",
  "confirmed renew": "confirmed month_paid",
  "confirmed carry": "confirmed",
  "confirmed end": "confirmed monthly_end owner_monthly_end",
  "confirmed cancel": "cancelled refund cancellation owner_cancellation",
  "confirmed forfeit": "cancelled cancellation owner_cancellation",
};

const pairs = bookingStatuses.flatMap((status) => Object.keys(actions).map((action) => [status, action]));

test.each(pairs)("a booking that is %s, asked to %s", async (status, action) => {
  const booking = await bookingThatIs[status]();
  const earlier = (await eventsOf(context, booking)).length;
  const expected = allowed[`${status} ${action}`];

  const acting = act(booking, actions[action]());
  if (expected) await acting;
  else await expect(acting).rejects.toThrow(`No transition can ${action} a booking that is ${status}`);

  const now = await statusOf(context, booking);
  const queued = (await eventsOf(context, booking))
    .slice(earlier)
    .flatMap(({ kind, details }) => ({ mail_queued: details.mail, refund_owed: "refund" })[kind] ?? []);
  expect([now, ...queued].join(" ")).toBe(expected ?? status);
  expect(await refundsOf(context, booking)).toHaveLength(queued.includes("refund") ? 1 : 0);
  expect(await freeSpaces(context, booking.spot)).toBe(["held", "confirmed"].includes(now) ? 0 : 1);
});

test("a transition from a status that has passed changes nothing", async () => {
  const held = await holdBooking(context);
  await act(held, actions.cancel());
  const stale = context.db.transaction((db) => transition({ ...context, db }, held, actions.confirm()));
  await expect(stale).rejects.toThrow("has changed since");
  expect(await statusOf(context, held)).toBe("cancelled");
});

test("the database refuses any other change of status, even after a transition", async () => {
  const booking = await holdBooking(context);
  const confirm = (db) => db.update(bookings).set({ status: "confirmed" }).where(eq(bookings.id, booking.id));
  const afterExpiring = withBooking(context, booking.id, async (store, row) => {
    await transition(store, row, actions.expire());
    await confirm(store.db);
  });
  expect(await afterExpiring.catch(violatedConstraint)).toBe("status_by_transition");
  expect(await confirm(context.db).catch(violatedConstraint)).toBe("status_by_transition");
  expect(await statusOf(context, booking)).toBe("held");
});

test("only the table announces a transition to the database", () => {
  const sources = ["app", "cli", "demo", "lib"].flatMap(filesIn);
  expect(sources.filter((file) => readFileSync(file, "utf8").includes("oprit.transition"))).toEqual([
    "lib/bookings/transitions.ts",
  ]);
});

test("confirming a hold leaves its period as it is, and so takes no lock on the spot", async () => {
  const booking = await holdBooking(context);
  const readPeriods = () =>
    context.db.select().from(occupancies).where(eq(occupancies.bookingId, booking.id));
  const held = await readPeriods();
  await act(booking, actions.confirm());
  expect(held).toHaveLength(1);
  expect(await readPeriods()).toEqual(held);
});
