import { readdirSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { restore } from "@/cli/backup/restore";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { bookings } from "@/lib/bookings/tables";
import { sweepBalance } from "@/lib/payments/balance/sweep-balance";
import { readBalances } from "@/lib/payments/ledger";
import { readBookingTotal } from "@/lib/payments/orders";
import { packageFile } from "@/lib/platform/package-files";
import { listLosingPayments } from "@/lib/staff/finance/margin";
import { testClock } from "../support/clock";
import { createDataDir, createServerDatabase, engines } from "../support/database";
import { runJobs } from "../support/jobs";
import { log, openInstallation } from "./installation";
import { readBooks } from "./read-books";
import { readFacts } from "./read-facts";

const folder = packageFile("tests/stored-data/releases");
const releases = readdirSync(folder).flatMap((file) => file.match(/.+(?=\.tar\.gz$)/) ?? []);

describe.each(engines)("on %s", (engine) => {
  test.each(releases)("what release %s stored opens whole, and its work goes on", async (release) => {
    const { now, keys, facts } = JSON.parse(readFileSync(`${folder}/${release}.json`, "utf8"));
    // better-auth judges a session by the real time.
    vi.useFakeTimers({ toFake: ["Date"], now: new Date(now), shouldAdvanceTime: true });
    const server = engine === "postgres" ? await createServerDatabase() : undefined;
    const settings = { dataDir: await createDataDir(), DATABASE_URL: server?.url };
    onTestFinished(async () => {
      vi.useRealTimers();
      await Promise.all([server?.drop(), rm(settings.dataDir, { recursive: true })]);
    });

    const clock = testClock(now);
    await restore({ settings, clock, log }, { file: `${folder}/${release}.tar.gz` });
    const context = await openInstallation(settings, clock);
    onTestFinished(context.close);
    expect(await readFacts(context, keys)).toMatchObject(facts);
    const books = JSON.parse(readFileSync(`${folder}/${release}.books.json`, "utf8"));
    expect(await readBooks(context)).toEqual(books);

    // Stripe's fees since the first payment are added to the ledger, and change nothing else.
    await sweepBalance(context);
    const ledger = expect.arrayContaining(books.ledger);
    expect(await readBooks(context)).toEqual({ ...books, ledger });
    const balances = await readBalances(context.db);
    expect(balances).toMatchObject({ stripe: context.sandbox.balance(), unexplained: 0 });
    expect(balances.stripe_fees).toBeGreaterThan(0);
    // Their entries name no payment, and still count for it: only one that went back or was disputed can lose.
    const { payments } = await listLosingPayments(context, { actor: { kind: "operator" } });
    const { rows } = await context.pool.query(
      "select payment_id from refunds union select payment_id from disputes",
    );
    expect(payments).not.toEqual([]);
    for (const { id } of payments.filter(({ commission }) => commission === 0))
      expect(rows).toContainEqual({ payment_id: id });

    await runJobs(context, { retries: true });
    expect(context.mails.filter(({ text }) => text.includes(keys.unmailed))).toHaveLength(2);

    const { id, pass } = (await context.db.select().from(bookings)).find(
      ({ reference }) => reference === keys.unmailed,
    );
    const total = await readBookingTotal(context.db, id);
    await cancelBooking(context, { pass });
    await runJobs(context);
    expect(context.sandbox.refunds().at(-1)).toMatchObject({ amount: total, status: "succeeded" });
  });
});
