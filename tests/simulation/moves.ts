// Drivers who move their bookings, and what must be true of that afterwards.
import { dropChange } from "@/lib/bookings/changes/change-stay";
import { moveBooking, quoteMove } from "@/lib/bookings/changes/move-booking";
import { addDays, today } from "@/lib/core/brussels-time";
import { toDecimal } from "@/lib/core/money";
import { groupedBy } from "./charges";
import { goToPay } from "./people";
import { periodsSold } from "./periods-sold";
import { randomRecurringStay, randomStay } from "./town";

const keyOf = (bookingId, stay) => JSON.stringify([bookingId, periodsSold(stay)]);

/** She taps once or twice, and then pays, leaves the page open or backs out. */
export async function move(world, dice, { id, pass }) {
  const { context, witness } = world;
  const from = addDays(today(context.clock.now()), dice.between(0, 5));
  const stay = dice.chance(0.2)
    ? randomRecurringStay(dice, from, { monthly: false })
    : randomStay(dice, from);
  const quote = await quoteMove(context, { ...stay, pass });
  if (!quote) return;
  witness.movesShown.push({ key: keyOf(id, quote.stay), price: quote.total });
  const tap = () => moveBooking(context, { ...stay, pass, expected_total: toDecimal(quote.total) });
  const [{ checkout_url }] = await Promise.all([tap(), dice.chance(0.3) && world.attempt(tap)]);
  if (!checkout_url) return;
  if (dice.chance(0.15)) await dropChange(context, { pass });
  else await goToPay(world, dice, checkout_url);
}

/** Each move was asked for, came in time, and left her having paid the price that she saw. */
export function* everyMoveFair({ bookings, orders, refunds, disputes }, { movesShown }) {
  const [ordersOf, refundsOf, disputesOf] = [orders, refunds, disputes].map((rows) =>
    groupedBy(rows, (row) => row.booking_id),
  );
  const shownFor = groupedBy(movesShown, ({ key }) => key);
  for (const { id, reference, stay, code_shown_at } of bookings) {
    const paid = ordersOf(id)
      .filter(({ paid_at, kind }) => paid_at && kind !== "overstay")
      .sort((a, b) => a.position - b.position);
    if (!paid.some(({ kind }) => kind === "move")) continue;
    if (keyOf(id, stay) !== keyOf(id, paid.at(-1).stay)) yield `${reference} has a stay that she did not buy`;
    // What staff or a bank gave back is not given again.
    const gotOtherMoney =
      disputesOf(id).length > 0 ||
      refundsOf(id).some(({ reason }) => ["staff", "dashboard"].includes(reason));

    let net = 0;
    for (const [index, order] of paid.entries()) {
      net += order.total;
      if (order.kind !== "move") continue;
      const [{ start }] = periodsSold(paid[index - 1].stay);
      if (order.paid_at >= start || (code_shown_at && code_shown_at < order.paid_at))
        yield `${reference} moved after the deadline`;
      const fits = ({ price }) => price - net < 50 && (net <= price || gotOtherMoney);
      if (!shownFor(keyOf(id, order.stay)).some(fits))
        yield `${reference} moved for ${net}, which she never saw`;
    }
  }
}
