import { eq, sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { getBooking } from "@/lib/bookings/get-booking";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { addDays } from "@/lib/core/brussels-time";
import * as prices from "@/lib/core/price-stay";
import { wholeDays } from "@/lib/core/stay";
import { addOrder, billFor } from "@/lib/payments/orders";
import { orderLines, orders } from "@/lib/payments/tables";
import { violatedConstraint } from "@/lib/platform/database";
import { readBooks } from "../stored-data/read-books";
import { userActor } from "../support/actors";
import { holdBooking, paidBooking, payAndSettle, thursday } from "../support/bookings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { exportAccount } from "../support/streamed";

const context = sandboxContext({ skipSmtp: true });

const linesOf = async ({ id }) =>
  (
    await context.db.select().from(orderLines).where(eq(orderLines.orderId, id)).orderBy(orderLines.position)
  ).map(({ quantity, kind, unitPrice, commission, days }) => [
    quantity,
    kind,
    unitPrice,
    commission,
    days.length,
  ]);

async function extend(booking, end, expected_total) {
  const { checkoutUrl } = await extendBooking(context, { pass: booking.pass, ...end, expected_total });
  return checkoutUrl && (await payAndSettle(context, checkoutUrl)).payment;
}

test("an extension's order prices the whole stay, and takes off what was paid", async () => {
  const booking = await paidBooking(context, {
    spot: await addSpot(context, { weekPrice: 6000 }),
    to: "2027-04-23",
  });
  const { order } = await extend(booking, { to: "2027-04-29" }, "48.00");
  expect(await linesOf(booking.payment.order)).toEqual([[2, "day", 1200, 360, 2]]);
  expect(await linesOf(order)).toEqual([
    [1, "week", 6000, 900, 7],
    [1, "day", 1200, 180, 1],
    [1, "paid_before", -2400, -360, 0],
  ]);
  expect(order).toMatchObject({ total: 4800, commission: 720 });
});

test("another price rule changes no receipt, statement or export of what was sold", async () => {
  const owner = await userActor(context);
  const spot = await addSpot(context, { ownerId: owner.userId, hourPrice: 40, spaces: 3 });
  const extended = await paidBooking(context, { spot });
  await extend(extended, { to: "2027-04-23" }, "12.00");
  const waived = await paidBooking(context, { spot, start_time: "08:00", end_time: "18:00" });
  await extend(waived, { end_time: "19:00" }, "0.00");
  const readAll = async () => ({
    books: await readBooks(context),
    bookings: await Promise.all([extended, waived].map(({ pass }) => getBooking(context, { key: pass }))),
    ownersExport: await exportAccount(context, { actor: owner }),
  });
  context.clock.set("2027-04-30T10:00:00Z");
  const before = await readAll();
  expect(before.books.receipts[waived.reference]).toMatchObject({ price: { total: "4.40" }, waived: 40 });
  expect(before.books.statements[`${spot.ownerId} 2027`]).toEqual([expect.stringContaining("28,00")]);

  const line = { kind: "day", days: [], quantity: 1, unitPrice: 9900 };
  const rule = vi
    .spyOn(prices, "priceStay")
    .mockReturnValue({ total: 9900, averagePerDay: 9900, lines: [line] });
  onTestFinished(() => rule.mockRestore());
  expect(await readAll()).toEqual(before);
  // The new rule is in force for what is sold next.
  expect(await getReceipt(context, await paidBooking(context, { spot, from: "2027-05-03" }))).toMatchObject({
    price: { total: "99.00" },
  });
});

test("the database keeps a paid order and its lines as they are", async () => {
  const { id } = (await paidBooking(context)).payment.order;
  const errorOf = (statement) => context.db.execute(statement).catch(violatedConstraint);
  expect(await errorOf(sql`update orders set commission = 0 where id = ${id}`)).toBe("order_is_final");
  expect(await errorOf(sql`delete from orders where id = ${id}`)).toBe("order_is_final");
  expect(await errorOf(sql`update order_lines set unit_price = 1 where order_id = ${id}`)).toBe(
    "order_is_final",
  );
  expect(await errorOf(sql`delete from order_lines where order_id = ${id}`)).toBe("order_is_final");
  expect(await errorOf(sql`insert into order_lines values (${id}, 9, 'day', '{}', 1, 0, 0, 0)`)).toBe(
    "order_adds_up",
  );
});

test("lines that do not add up to their order are refused", async () => {
  const booking = await holdBooking(context);
  const { lines } = billFor(prices.priceStay(booking.rates, booking.stay));
  const adding = context.db.transaction((db) =>
    addOrder({ ...context, db }, booking, { kind: "extension", stay: booking.stay, total: 1201, lines }),
  );
  expect(await adding.catch(violatedConstraint)).toBe("order_adds_up");
  expect(await context.db.$count(orders, eq(orders.bookingId, booking.id))).toBe(1);
});

test("an unpaid order cannot drift from its lines", async () => {
  const { id } = await holdBooking(context);
  const lowering = context.db.execute(sql`update orders set total = 1100 where booking_id = ${id}`);
  expect(await lowering.catch(violatedConstraint)).toBe("order_adds_up");
});

test("a bill's lines add up to the difference, or to nothing where that is under €0.50", () => {
  const cents = fc.integer({ min: 1, max: 9000 });
  const rates = fc.record({
    dayPrice: cents,
    hourPrice: fc.constant(null),
    weekendPrice: cents,
    weekPrice: cents,
  });
  fc.assert(
    fc.property(rates, fc.nat(30), fc.integer({ min: -100, max: 200 }), (someRates, moreDays, difference) => {
      const price = prices.priceStay(someRates, wholeDays(thursday, addDays(thursday, moreDays)));
      const { total, lines } = billFor(price, price.total - difference);
      expect(total).toBe(difference < 50 ? 0 : difference);
      expect(prices.sumOfLines(lines)).toBe(total);
      expect(new Set(lines.flatMap(({ days }) => days)).size).toBe(moreDays + 1);
    }),
    {
      seed: 13,
      examples: [[{ dayPrice: 1200, hourPrice: null, weekendPrice: 800, weekPrice: 6000 }, 0, 50]],
    },
  );
});
