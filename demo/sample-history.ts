import { and, eq, inArray, like, or, sql } from "drizzle-orm";
import { actorOf } from "@/lib/auth/sessions";
import { users } from "@/lib/auth/tables";
import { ensureUser } from "@/lib/auth/users";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { dropDay } from "@/lib/bookings/changes/drop-days";
import { settlePayment } from "@/lib/bookings/checkout/settle-payment";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { findById } from "@/lib/bookings/find-booking";
import { bookingMailJob } from "@/lib/bookings/mail/queue-mail";
import { sendMessage } from "@/lib/bookings/messages/send-message";
import { syncDispute } from "@/lib/bookings/money/sync-dispute";
import { syncRefunds } from "@/lib/bookings/money/sync-refunds";
import { sweepRenewals } from "@/lib/bookings/monthly/sweep-renewals";
import { rateStay } from "@/lib/bookings/pass/rate-stay";
import type { BookingRow } from "@/lib/bookings/tables";
import { addDays, instantOf, minuteMs, timeOf, today } from "@/lib/core/brussels-time";
import { languages } from "@/lib/core/language";
import { toDecimal } from "@/lib/core/money";
import { monthOf } from "@/lib/core/months";
import { priceStay } from "@/lib/core/price-stay";
import type { Stay } from "@/lib/core/stay";
import { daysOf, stayQuery, wholeDays } from "@/lib/core/stay";
import { alwaysOpen } from "@/lib/core/weekly-hours";
import { invoiceCommission } from "@/lib/invoices/invoice-commission";
import { documentMailJob, peppolJob, releaseMailJob } from "@/lib/invoices/sending/deliveries";
import type { SpotRow } from "@/lib/listings/tables";
import { spots } from "@/lib/listings/tables";
import type { PaymentContext } from "@/lib/payments/context";
import { invoiceJob } from "@/lib/payments/ledger";
import { refundJob } from "@/lib/payments/owe-refund";
import { findPayment } from "@/lib/payments/payments";
import { payments } from "@/lib/payments/tables";
import { openAccount } from "@/lib/payouts/onboarding";
import { payOwner } from "@/lib/payouts/pay-owner";
import { payoutMailJob, transferJob } from "@/lib/payouts/send-transfer";
import { alertMailJob } from "@/lib/platform/alerts";
import type { Database } from "@/lib/platform/database";
import { seededRandom } from "@/lib/platform/seeded-random";
import type { StaffAction } from "@/lib/staff/define-action";
import { closeCase } from "@/lib/staff/support/cases";
import { refundDriver } from "@/lib/staff/support/refund-driver";
import { sampleCommuterEmail, sampleOwnerEmail, sampleStaffEmail } from "./sample-accounts";
import { sampleCompany } from "./sample-businesses";

interface Step {
  at: Date;
  play(stage: Stage): Promise<unknown>;
}

/** Four months of bookings, oldest step first, ending in a little work for support and for finance. */
export async function writeHistory(db: Database, now: Date): Promise<Step[]> {
  const { hers, others, atMidi, carport, lot } = await findStageSpots(db);
  const { between } = seededRandom("history");
  const steps: Step[] = [];
  const day = (offset: number) => addDays(today(now), offset);
  const on = (offset: number) => instantOf(day(offset), timeOf(between(8 * 60, 22 * 60)));
  const minutesAgo = (minutes: number) => new Date(now.getTime() - minutes * minuteMs);

  let drivers = 0;
  /** Days count from today. Gives a way to add what became of the booking. */
  function booking(pool: SpotRow[], first: number, days: number, bookedOn = first - between(2, 5)) {
    const driver = ++drivers;
    const spot = pool[driver % pool.length] as SpotRow;
    let made: PastBooking;
    steps.push({
      at: on(bookedOn),
      async play(stage) {
        made = await bookAndPay(
          stage,
          sampleDriver(driver).order,
          spot,
          wholeDays(day(first), day(first + days - 1)),
        );
      },
    });
    const later = (at: Date, play: (stage: Stage, booking: PastBooking) => Promise<unknown>) => {
      steps.push({ at, play: (stage) => play(stage, made) });
      return later;
    };
    return later;
  }

  const owners = [...new Set([...hers, ...others, ...atMidi].map(({ ownerId }) => ownerId))];
  for (const ownerId of owners) {
    steps.push({
      at: on(-130),
      play: async (stage) => stage.bank.activateAccount(await openAccount(stage, ownerId, "nl")),
    });
    for (const offset of [-95, -65, -35, -8])
      steps.push({ at: on(offset), play: (stage) => payOwner(stage, { ownerId }) });
  }

  for (let offset = -120; offset < 0; offset++)
    if (day(offset).endsWith("-01")) steps.push({ at: on(offset), play: invoiceCommission });

  function ratedBooking(pool: SpotRow[], first: number, days: number) {
    const later = booking(pool, first, days);
    const { review } = sampleDriver(drivers);
    later(on(first + 5), (stage, { pass }) => rateStay(stage, { pass, ...review }));
  }

  // The stays of one owner never overlap, so they fit however many of her spots are always open.
  for (let first = -118; first < -20; first += 8) {
    ratedBooking(hers, first, between(1, 4));
    ratedBooking(atMidi, first + 3, between(1, 4));
  }
  booking(
    hers,
    4,
    2,
    -3,
  )(minutesAgo(200), (stage, { pass }) =>
    sendMessage(stage, { pass, text: "Can I leave the car while I take the train?" }),
  )(minutesAgo(170), async (stage, { id, ownerId }) =>
    sendMessage(stage, { actor: await actorOf(stage, ownerId), booking_id: id, phrase: "no_problem" }),
  )(minutesAgo(165), (stage, { pass }) => sendMessage(stage, { pass, phrase: "thanks" }));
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
    syncDispute(stage, stage.bank.openDispute(paymentIntentId).id),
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

  const commuter = { email: sampleCommuterEmail, plate: "1-PEN-214", language: "en" };
  const weekly: Stay = {
    from: day(-21),
    to: day(69),
    weekdays: ["tu", "we", "th"],
    start_time: "08:00",
    end_time: "18:00",
  };
  let commute: PastBooking;
  steps.push(
    {
      at: on(-24),
      async play(stage) {
        commute = await bookAndPay(stage, { ...commuter, company: sampleCompany }, carport, weekly);
      },
    },
    {
      at: on(-3),
      play: (stage) => dropDay(stage, { pass: commute.pass, day: daysOf(weekly)[13], expected_refund: "0" }),
    },
    {
      at: on(-77),
      // In one step, because the present's sweep would end a stay whose renewals are still to be played.
      async play(stage) {
        await bookAndPay(stage, commuter, lot, {
          ...wholeDays(day(-75), monthOf(day(-75), 0).to),
          monthly: true,
        });
        for (let offset = -76; offset < 0; offset++) {
          stage.moveClock(instantOf(day(offset), "06:00"));
          await sweepRenewals(stage);
          await stage.runJobs();
        }
      },
    },
  );
  return steps.sort((a, b) => a.at.getTime() - b.at.getTime());
}

/** What payers, banks and Stripe's dashboard do in the sandbox. */
interface Bank {
  pay(checkoutUrl: string, method?: "card"): unknown;
  activateAccount(account: string): unknown;
  refundFromDashboard(payment: string, amount: number): unknown;
  openDispute(payment: string): { id: string };
  setConditions(conditions: { newRefunds?: "failed" }): void;
}

type Stage = PaymentContext & { bank: Bank; moveClock(to: Date): void; runJobs(): Promise<void> };

type PastBooking = BookingRow & { paymentIntentId: string };

/** The sample owner's spots, and those of three others. People try the Midi first, so it gets only past stays. */
async function findStageSpots(db: Database) {
  const her = db.select({ id: users.id }).from(users).where(eq(users.email, sampleOwnerEmail));
  const open = (which: ReturnType<typeof or>) =>
    db
      .select()
      .from(spots)
      .where(and(which, eq(spots.weeklyHours, alwaysOpen)))
      .orderBy(spots.reference);
  const byReference = async (reference: string) =>
    (await db.select().from(spots).where(eq(spots.reference, reference)))[0] as SpotRow;
  return {
    // Hers too, and with room for the commuter: one is open on working days only, and one has three spaces.
    carport: await byReference("gent-sint-pieters-3"),
    lot: await byReference("gent-sint-pieters-1"),
    hers: await open(inArray(spots.ownerId, her)),
    others: await open(or(like(spots.reference, "leuven-_"), like(spots.reference, "namur-_"))),
    atMidi: await open(inArray(spots.reference, ["midi-2", "midi-3", "midi-4", "midi-14", "midi-15"])),
  };
}

async function bookAndPay(stage: Stage, driver: object, spot: SpotRow, stay: Stay): Promise<PastBooking> {
  const { checkout_url } = await startCheckout(stage, {
    ...driver,
    ...stayQuery(stay),
    spot_id: spot.id,
    expected_total: toDecimal(priceStay(spot, stay).total),
  });
  // A card is charged at once, so no debit is under way when the history ends.
  stage.bank.pay(checkout_url, stay.monthly ? "card" : undefined);
  const attempt = await findPayment(stage.db, eq(payments.checkoutUrl, checkout_url));
  const paid = attempt && (await settlePayment(stage, attempt));
  if (!paid?.paymentIntentId) throw new Error("A sample booking was not paid");
  return { ...(await findById(stage.db, paid.bookingId)), paymentIntentId: paid.paymentIntentId };
}

async function asStaff(stage: Stage, action: StaffAction, values: object): Promise<void> {
  const actor = await actorOf(stage, await ensureUser(stage, sampleStaffEmail(action.role)));
  const { confirmation } = await action.preview(stage, { ...values, actor });
  await action.perform(stage, { ...values, actor, confirmation });
}

const comments = {
  nl: [
    "Vlot gevonden en ruim genoeg.",
    "Vijf minuten van het perron. Ik kom terug.",
    "Wat smal, verder prima.",
  ],
  fr: ["Facile à trouver, accès très simple.", "Parfait pour prendre le train.", "Un peu sombre le soir."],
  de: ["Leicht zu finden und ruhig gelegen.", "Alles wie beschrieben."],
  en: ["Much cheaper than the station car park.", "Clear directions, easy access."],
};

/** The same made-up driver for the same number. */
function sampleDriver(number: number) {
  const { between, pick, chance } = seededRandom(`guest:${number}`);
  const language = pick([...languages, "nl", "nl", "fr"] as const);
  const letters = Array.from({ length: 3 }, () => pick([..."BCDFGHJKLMNPRSTVWX"])).join("");
  return {
    order: {
      email: `driver${number}@example.com`,
      plate: `${between(1, 2)}-${letters}-${between(100, 999)}`,
      language,
      company: number % 3 === 0 ? sampleCompany : undefined,
    },
    review: { rating: pick([3, 4, 4, 5, 5, 5]), comment: chance(0.7) ? pick(comments[language]) : undefined },
  };
}

const names = [
  ...[bookingMailJob, alertMailJob, payoutMailJob, refundJob, transferJob],
  ...[invoiceJob, peppolJob, releaseMailJob, documentMailJob],
].map(({ name }) => name);

/** Takes back the mail and money jobs that this transaction queued, which the worker would run in the present. */
export async function takeOwnJobs(tx: Database): Promise<{ name: string; payload: unknown }[]> {
  const { rows } = await tx.execute<{ name: string; payload: unknown }>(sql`
    with taken as (
      delete from graphile_worker._private_jobs job using graphile_worker._private_tasks task
      where task.id = job.task_id and task.identifier in ${names} and job.created_at = transaction_timestamp()
      returning job.id, task.identifier as name, job.payload)
    select name, payload from taken order by id`);
  return rows;
}
