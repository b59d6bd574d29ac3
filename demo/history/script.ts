import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { takeInDispute } from "@/lib/bookings/disputes/take-in-dispute";
import { rateStay } from "@/lib/bookings/pass/rate-stay";
import { syncRefunds } from "@/lib/bookings/refunds/sync-refunds";
import { addDays, instantOf, minuteMs, timeOf, today } from "@/lib/core/brussels-time";
import { wholeDays } from "@/lib/core/stay";
import type { SpotRow } from "@/lib/listings/tables";
import { openAccount } from "@/lib/payouts/account/open-account";
import { payOwner } from "@/lib/payouts/pay-owner";
import type { Database } from "@/lib/platform/database";
import { closeCase } from "@/lib/staff/support/cases";
import { refundDriver } from "@/lib/staff/support/refund-driver";
import { seededDice } from "../dice";
import { sampleDriver } from "./drivers";
import { asStaff, bookAndPay, findStageSpots, type PastBooking, type Stage } from "./scenes";

export interface Step {
  at: Date;
  play(stage: Stage): Promise<unknown>;
}

/** Four months of bookings, oldest step first, ending in a little work for support and for finance. */
export async function writeHistory(db: Database, now: Date): Promise<Step[]> {
  const { hers, others } = await findStageSpots(db);
  const { between } = seededDice("history");
  const steps: Step[] = [];
  const day = (offset: number) => addDays(today(now), offset);
  const on = (offset: number) => instantOf(day(offset), timeOf(between(8 * 60, 22 * 60)));
  const minutesAgo = (minutes: number) => new Date(now.getTime() - minutes * minuteMs);

  let guests = 0;
  /** Days count from today. Gives a way to add what became of the booking. */
  function booking(pool: SpotRow[], first: number, days: number, bookedOn = first - between(2, 5)) {
    const guest = ++guests;
    const spot = pool[guest % pool.length] as SpotRow;
    let made: PastBooking;
    steps.push({
      at: on(bookedOn),
      async play(stage) {
        made = await bookAndPay(stage, guest, spot, wholeDays(day(first), day(first + days - 1)));
      },
    });
    const later = (at: Date, play: (stage: Stage, booking: PastBooking) => Promise<unknown>) => {
      steps.push({ at, play: (stage) => play(stage, made) });
      return later;
    };
    return later;
  }

  const owners = [...new Set([...hers, ...others].map(({ ownerId }) => ownerId))];
  for (const ownerId of owners) {
    steps.push({
      at: on(-130),
      play: async (stage) => stage.bank.activateAccount(await openAccount(stage, ownerId, "nl")),
    });
    for (const offset of [-95, -65, -35, -8])
      steps.push({ at: on(offset), play: (stage) => payOwner(stage, { ownerId }) });
  }

  // Her stays never overlap, so they fit however many of her spots are always open.
  for (let first = -118; first < -20; first += 8) {
    const later = booking(hers, first, between(1, 4));
    const { review } = sampleDriver(guests);
    later(on(first + 5), (stage, { pass }) => rateStay(stage, { pass, ...review }));
    booking(others, first + 3, between(1, 5));
  }
  booking(hers, 4, 2, -3);
  booking(hers, 9, 3, -1);
  booking(hers, 16, 1, -2);

  booking(others, -70, 2, -80)(on(-76), (stage, { pass }) => cancelBooking(stage, { pass }));
  booking(
    others,
    -15,
    2,
    -22,
  )(on(-19), (stage, { pass }) => {
    stage.bank.setConditions({ newRefunds: "failed" });
    return cancelBooking(stage, { pass });
  });
  booking(
    hers,
    -17,
    2,
  )(on(-17), (stage, { pass }) =>
    reportCannotPark(stage, { pass, problem: "occupied", message: "Er staat een bestelwagen op de plaats." }),
  )(on(-16), async (stage, { reference }) => {
    await asStaff(stage, refundDriver, {
      reference,
      amount: "8",
      borne_by: "owner",
      reason: "Space taken on the first day.",
    });
    await asStaff(stage, closeCase, {
      reference,
      finding: "unusable",
      resolution: "The van left that evening. Part of the price refunded.",
    });
  });
  booking(
    others,
    -12,
    3,
  )(on(-4), async (stage, { paymentIntentId }) =>
    takeInDispute(stage, stage.bank.openDispute(paymentIntentId).id),
  );
  booking(
    others,
    -10,
    2,
  )(on(-6), (stage, { paymentIntentId }) => {
    stage.bank.refundFromDashboard(paymentIntentId, 500);
    return syncRefunds(stage, paymentIntentId);
  });
  booking(hers, -13, 3);
  booking(
    hers,
    -2,
    2,
  )(minutesAgo(95), (stage, { pass }) =>
    reportCannotPark(stage, {
      pass,
      problem: "does_not_fit",
      message: "Avec le coffre de toit, je ne passais pas.",
    }),
  );
  booking(
    hers,
    0,
    2,
    -2,
  )(minutesAgo(12), (stage, { pass }) =>
    reportCannotPark(stage, { pass, problem: "no_access", message: "I paid and the gate is shut." }),
  );
  return steps.sort((a, b) => a.at.getTime() - b.at.getTime());
}
