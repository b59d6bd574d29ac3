import { describe, expect, test } from "vitest";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { readOwnVat } from "@/lib/owners/tax/turnover";
import { viewEarnings } from "@/lib/payouts/earnings/view-earnings";
import { readYearlyTotals } from "@/lib/payouts/earnings/yearly-statement";
import { readPosition } from "@/lib/payouts/read-position";
import { compareOwnerTotals } from "@/lib/staff/finance/compare-owner-totals";
import { listLosingPayments } from "@/lib/staff/finance/margin";
import { readFigures } from "@/lib/staff/finance/read-figures";
import { sumChanges } from "@/lib/staff/finance/sum-changes";
import { finance } from "../bookings/support";
import { engines } from "../support/database";
import { runPayouts } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { summaryFaults } from "../support/summaries";
import { newOwner, payday, refund } from "./support";

describe.each(engines)("on %s", (engine) => {
  const context = sandboxContext({ engine, skipSmtp: true });

  test("every figure is the same before and after the sweep, and equals the plain sum", async () => {
    const { actor, book } = await newOwner(context);
    const totals = () => readYearlyTotals(context, { actor, year: 2027, owner_id: actor.userId });
    const figures = async () => [
      await viewEarnings(context, { actor }),
      await totals(),
      await readOwnVat(context, { actor }),
      await readFigures(context, { actor: finance }),
      await compareOwnerTotals(context, { actor: finance }),
      await listLosingPayments(context, { actor: finance }),
    ];
    async function expectSweepToChangeNothing() {
      expect(await summaryFaults(context)).toEqual([]);
      const before = await figures();
      await sumChanges(context);
      expect((await context.pool.query("select from unsummed")).rowCount).toBe(0);
      expect(await summaryFaults(context)).toEqual([]);
      expect(await figures()).toEqual(before);
    }

    const spot = await addSpot(context, { ownerId: actor.userId, spaces: 3, dayPrice: 3000 });
    const [kept, , cancelled] = [await book({ spot }), await book({ spot }), await book({ spot })];
    await expectSweepToChangeNothing();
    expect((await readPosition(context, actor.userId)).shares).toMatchObject([{ amount: 3 * 2550 }]);

    await cancelBooking(context, cancelled);
    await context.pool.query("update spots set name = 'Renamed'");
    await book({ spot, from: "2027-05-06" });
    context.clock.set(payday);
    await runPayouts(context);
    await refund(context, kept, 2000, "platform");
    await expectSweepToChangeNothing();
    expect(await totals()).toMatchObject([{ bookings: 2, daysLet: 1, place: { name: spot.name } }]);
    expect(await listLosingPayments(context, { actor: finance })).toMatchObject({ count: 1 });

    context.clock.set("2027-06-15T12:00:00Z");
    await refund(context, kept, 1000);
    await expectSweepToChangeNothing();
    expect(await totals()).toMatchObject([{ bookings: 3, daysLet: 2, place: { name: "Renamed" } }]);

    await context.pool.query("update earning_sums set share = share + 1 where booking_id is null");
    expect((await summaryFaults(context)).join()).toContain("earning_sums");
  });
});
