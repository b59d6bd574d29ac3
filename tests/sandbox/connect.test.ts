import { expect, test } from "vitest";
import { accountParams, onboardingParams, submit, transferStatus } from "../support/stripe-client";
import { openSandbox } from "./open-sandbox";

async function withAccount() {
  const sandbox = await openSandbox();
  const { id } = await sandbox.stripe.v2.core.accounts.create(accountParams);
  await sandbox.paid();
  const [charge] = sandbox.control.charges();
  const transfer = (amount, options = undefined) =>
    sandbox.stripe.v1.transfers.create(
      { amount, currency: "eur", destination: id, source_transaction: charge.id, transfer_group: "booking" },
      options,
    );
  return { ...sandbox, id, transfer };
}

test("onboarding activates transfers, which the Express dashboard then shows", async () => {
  const { stripe, id, transfer } = await withAccount();
  const { url } = await stripe.v2.core.accountLinks.create(onboardingParams(id));
  expect(await (await fetch(url)).text()).toContain("Activate payouts");
  expect((await submit(`${url}/complete`)).headers.get("location")).toBe("https://example.com/done");
  expect(await transferStatus(stripe, id)).toBe("active");
  const made = await transfer(1063);
  expect((await stripe.v1.transfers.list({ transfer_group: "booking" })).data).toMatchObject([
    { id: made.id },
  ]);
  expect((await stripe.v1.transfers.list({ transfer_group: "other" })).data).toEqual([]);
  const login = await stripe.v1.accounts.createLoginLink(id);
  expect(await (await fetch(login.url)).text()).toContain("€10.63");
});

test("an old onboarding link leads to the refresh address", async () => {
  const { stripe, id, clock } = await withAccount();
  const { url } = await stripe.v2.core.accountLinks.create(onboardingParams(id));
  clock.advance({ hours: 1 });
  expect((await submit(`${url}/complete`)).headers.get("location")).toBe("https://example.com/refresh");
  expect(await transferStatus(stripe, id)).toBe("restricted");
});

test("transfers stop at the amount of their charge, and when the account is restricted", async () => {
  const { control, id, transfer } = await withAccount();
  control.activateAccount(id);
  await transfer(1000);
  await expect(transfer(251)).rejects.toMatchObject({ param: "amount" });
  control.restrictAccount(id);
  await expect(transfer(250)).rejects.toMatchObject({ code: "insufficient_capabilities_for_transfer" });
});

test("a key replays an empty balance, so a later attempt needs a new one", async () => {
  const { control, id, transfer } = await withAccount();
  control.activateAccount(id);
  control.setConditions({ emptyBalance: true });
  await expect(transfer(1000, { idempotencyKey: "first" })).rejects.toMatchObject({
    code: "balance_insufficient",
  });
  control.recover();
  await expect(transfer(1000, { idempotencyKey: "first" })).rejects.toMatchObject({
    code: "balance_insufficient",
  });
  await transfer(1000, { idempotencyKey: "second" });
  expect(control.transfers()).toHaveLength(1);
});
