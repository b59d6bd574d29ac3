import { expect, test, vi } from "vitest";
import { openPayoutDashboard, returnFromOnboarding, startOnboarding } from "@/lib/payouts/onboarding";
import { ensureAccountRow } from "@/lib/payouts/payout-account";
import { userActor, visitor } from "../support/actors";
import { describeWith } from "../support/describe-with";
import { runJobs } from "../support/jobs";
import { onboard, runPayouts } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { newOwner, payday } from "./support";

const context = sandboxContext({ skipSmtp: true });
const start = (actor, language = "nl") => startOnboarding(context, { actor, language });
const accountsOf = ({ email }) => context.sandbox.accounts().filter((each) => each.contact_email === email);

test("many clicks at once, in any language, open one account", async () => {
  const actor = await userActor(context);
  await Promise.all(["nl", "fr", "de", "en"].map((language) => start(actor, language)));
  await start(actor);
  expect(accountsOf(actor)).toHaveLength(1);
});

describeWith("PostgreSQL", "two clicks that both wait for her lock", () => {
  test("open one account", async () => {
    const actor = await userActor(context);
    await ensureAccountRow(context.db, actor.userId);
    const waiting =
      "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    const clicks = await context.db.transaction(async (tx) => {
      await tx.execute("select from payout_accounts for update");
      const started = [start(actor), start(actor)];
      await vi.waitUntil(async () => (await context.pool.query(waiting)).rowCount === 2, 30_000);
      return started;
    });
    await Promise.all(clicks);
    expect(accountsOf(actor)).toHaveLength(1);
  });
});

test.each([
  ["she tries again", async () => {}],
  [
    "she comes back after Stripe forgot the key",
    () => runPayouts(context).then(() => context.clock.advance({ days: 31 })),
  ],
])("a lost reply opens one account when %s", async (_, meanwhile) => {
  const actor = await userActor(context);
  context.sandbox.dropReply("POST /v2/core/accounts");
  await expect(start(actor)).rejects.toMatchObject({ code: "service_unavailable", reason: "payouts" });
  await meanwhile();
  const account = await onboard(context, actor);
  expect(accountsOf(actor)).toMatchObject([{ id: account }]);
});

test("coming back proves nothing: only Stripe says that she is ready", async () => {
  const actor = await userActor(context);
  expect(await returnFromOnboarding(context, { actor })).toBe("incomplete");
  await expect(openPayoutDashboard(context, { actor })).rejects.toMatchObject({ reason: "payout_account" });
  await start(actor);
  expect(await returnFromOnboarding(context, { actor })).toBe("incomplete");
  const { id } = context.sandbox.activateAccount(accountsOf(actor)[0].id);
  expect(await returnFromOnboarding(context, { actor })).toBe("ready");
  expect(await openPayoutDashboard(context, { actor })).toContain(`/express/${id}`);
});

test.each([startOnboarding, returnFromOnboarding, openPayoutDashboard])(
  "a visitor is refused: %o",
  async (useCase) => {
    await expect(useCase(context, { actor: visitor, language: "nl" })).rejects.toMatchObject({
      code: "forbidden",
    });
  },
);

test("money waits, she is reminded after 0, 7 and 37 days, and it leaves when she is back from Stripe", async () => {
  const owner = await newOwner(context, { onboarded: false });
  await owner.book();
  await runPayouts(context);
  const counts = [owner.mails().length];
  context.clock.set(payday);
  for (const days of [0, 0, 6, 1, 29, 1]) {
    context.clock.advance({ days });
    await runPayouts(context);
    counts.push(owner.mails().length);
  }
  expect(counts).toEqual([0, 1, 1, 1, 2, 2, 3]);
  expect(owner.mails()[0].subject).toMatch(/^Er wacht €\s25,50 op je$/);
  expect(await owner.owed()).toBe(2550);

  await onboard(context, owner.actor);
  await runJobs(context);
  expect(await owner.received()).toEqual([2550]);
});

test("an owner who finished at Stripe and never came back is paid, not reminded", async () => {
  const owner = await newOwner(context, { onboarded: false });
  await owner.book();
  await start(owner.actor);
  context.sandbox.activateAccount(await owner.account());
  context.clock.set(payday);
  await runPayouts(context);
  expect(await owner.received()).toEqual([2550]);
  expect(owner.mails().map(({ subject }) => subject)).toEqual([expect.stringContaining("onderweg")]);
});
