import { equal } from "node:assert/strict";
import { rm } from "node:fs/promises";
import { loadavg } from "node:os";
import { eq } from "drizzle-orm";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { settlePayment } from "@/lib/bookings/checkout/settle-payment";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { findById } from "@/lib/bookings/find-booking";
import { addDays } from "@/lib/core/brussels-time";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { findPayment } from "@/lib/payments/payments";
import { payments } from "@/lib/payments/tables";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { quoteSpot } from "@/lib/search/get-spot";
import { getSpotCalendar } from "@/lib/search/get-spot-calendar";
import { searchSpots } from "@/lib/search/search-spots";
import { pressPay } from "@/tests/support/bookings";
import { openMigrated } from "@/tests/support/database";
import { temporaryFolder } from "@/tests/support/processes";
import { addSpot } from "@/tests/support/spots";
import { festivalDay, fillLot, freeDuring, lotBookings, lotSpaces } from "../festival-lot";
import { count, machine, postgresVersion, table } from "../markdown";
import { sandboxedContext } from "../sandboxed-context";
import { emptyDatabase } from "../site";
import { percentile } from "../timing";

const target = 2;
const warmUp = 6;
const sizes = [10, lotBookings];
const officeHours = { start_time: "08:00", end_time: "18:00" };
const stays = {
  "A day": wholeDays(festivalDay),
  Hours: { ...wholeDays(festivalDay), ...officeHours },
  "Three days a week for 13 weeks": {
    ...wholeDays(festivalDay, addDays(festivalDay, 90)),
    ...officeHours,
    weekdays: "mo,we,fr",
  },
  "By the month": { from: festivalDay, monthly: true },
};

export async function measure({ serverUrl, rounds: asked, defer }) {
  const rounds = Math.ceil(asked / 4);
  const dataDir = await temporaryFolder();
  defer(() => rm(dataDir, { recursive: true }));
  const sandbox = await startSandbox({ port: 0, dataDir });
  defer(sandbox.close);

  const lots = [];
  for (const size of sizes) {
    const database = await openMigrated({ DATABASE_URL: await emptyDatabase(serverUrl, defer) });
    defer(database.close);
    const spot = await addSpot(database, { type: "lot", hourPrice: 100, monthPrice: 15_000 });
    const periods = await fillLot(database.pool, spot.id, size);
    lots.push({ database, spot, periods, context: sandboxedContext(database, sandbox) });
  }

  const rows = [];
  for (const [name, stay] of Object.entries(stays)) {
    const free = lots.map(
      ({ periods }) => !stay.weekdays && !stay.monthly && freeDuring(periods, periodOf(stay)),
    );
    const runs = lots.map(() => []);
    for (let round = -warmUp; round < rounds; round++) {
      for (const index of round % 2 ? [0, 1] : [1, 0]) {
        const times = await bookAndCancel(lots[index], stay, free[index]);
        if (round >= 0) runs[index].push(times);
      }
    }
    rows.push({ name, runs });
  }

  const steps = Object.keys(rows[0].runs[0][0]);
  const versions = [await postgresVersion(lots[0].database)];
  return [
    `Median milliseconds with ${sizes.map(count).join(" / ")} bookings on ${count(lotSpaces)} spaces, and their ratio. The target is at most ${target}×.`,
    table(
      ["Step", ...rows.map(({ name }) => name)],
      steps.map((step) => [step, ...rows.map(({ runs }) => compare(runs, step))]),
    ),
    `${rounds} rounds. ${machine({ load: loadavg()[0], versions })}`,
  ].join("\n\n");
}

function compare(runs, step) {
  const [few, many] = runs.map((run) =>
    percentile(
      run.map((times) => times[step]),
      0.5,
    ),
  );
  return `${few.toFixed(1)} / ${many.toFixed(1)}: ${(many / few).toFixed(1)}×${many / few > target ? " (missed)" : ""}`;
}

/** One driver, who leaves the lot as she found it. Gives the milliseconds of each step. */
async function bookAndCancel({ context, spot }, stay, free) {
  const times = {};
  async function timed(step, run) {
    const started = performance.now();
    const answer = await run();
    times[step] = performance.now() - started;
    return answer;
  }
  const choice = { spot_id: spot.id, ...stay };
  const destination = `${spot.latitude}, ${spot.longitude}`;
  const { spots } = await timed("Search", () => searchSpots(context, { destination, ...stay }));
  await timed("Calendar", () => getSpotCalendar(context, choice));
  const quote = await timed("Quote", () => quoteSpot(context, choice));
  equal(spots[0].available_spaces, quote.available_spaces);
  if (free) equal(quote.available_spaces, free);

  const name = randomId(8);
  const order = {
    ...choice,
    email: `${name}@example.com`,
    plate: "1-ABC-123",
    expected_total: quote.price.total,
  };
  const caller = { address: name, browserId: name, idempotencyKey: name };
  const { checkout_url } = await timed("Checkout", () => startCheckout(context, order, caller));
  equal((await quoteSpot(context, choice)).available_spaces, quote.available_spaces - 1);
  await pressPay(checkout_url);
  const payment = await findPayment(context.db, eq(payments.checkoutUrl, checkout_url));
  equal((await timed("Confirming", () => settlePayment(context, payment))).status, "paid");
  const { pass } = await findById(context.db, payment.bookingId);
  equal((await timed("Cancelling", () => cancelBooking(context, { pass }))).status, "cancelled");
  return times;
}
