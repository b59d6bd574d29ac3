import { beforeAll, expect, test } from "vitest";
import { moveBooking } from "@/lib/bookings/changes/move-booking";
import { addDays } from "@/lib/core/brussels-time";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { paidBooking, payAndSettle, thursday } from "../support/bookings";
import { describeWith } from "../support/describe-with";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";

describeWith("PostgreSQL", "50 drivers who move to one free day", () => {
  const context = sandboxContext({ engine: "postgres", skipSmtp: true });
  const [cheaper, dearer] = ["2027-07-01", "2027-07-02"];
  let drivers = [];
  beforeAll(async () => {
    const datePrices = [cheaper, dearer].map((day, index) => ({
      from: day,
      to: day,
      price: 500 + 2000 * index,
    }));
    const spot = await addSpot(context, { datePrices });
    drivers = await Promise.all(
      Array.from({ length: 50 }, (_, index) =>
        paidBooking(context, { spot, from: addDays(thursday, index) }),
      ),
    );
  }, 120_000);

  async function readHoldings() {
    const { rows } = await context.pool.query(
      `select id, stay->>'from' as day,
        (select sum(total)::integer from orders where booking_id = b.id and paid_at is not null) as paid,
        (select array_agg(lower(during)) from occupancies where booking_id = b.id) as starts
      from bookings b`,
    );
    return drivers.map(({ id }) => rows.find((row) => row.id === id));
  }

  test.each([
    ["with a refund", cheaper, 500],
    ["with more to pay", dearer, 2500],
  ])("%s get it once, and the others keep what they had", async (_, day, price) => {
    const before = await readHoldings();
    const answers = await Promise.all(
      drivers.map(({ pass }) =>
        moveBooking(context, { pass, from: day, expected_total: price / 100 }).catch((error) => error),
      ),
    );
    const winner = answers.findIndex((answer) => !(answer instanceof Error));
    expect(answers.toSpliced(winner, 1).map(({ code }) => code)).toEqual(Array(49).fill("spot_unavailable"));
    if (answers[winner].checkout_url) await payAndSettle(context, answers[winner].checkout_url);
    const moved = { id: drivers[winner].id, day, paid: price, starts: [periodOf(wholeDays(day)).start] };
    expect(await readHoldings()).toEqual(before.with(winner, moved));
  });
});
