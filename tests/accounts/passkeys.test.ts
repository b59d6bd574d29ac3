import { beforeEach, expect, test } from "vitest";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { allowsPasskeys } from "@/lib/auth/passkeys/passkeys";
import { identify } from "@/lib/auth/sessions";
import { signIn } from "@/lib/auth/sign-in";
import { listAudit } from "@/lib/staff/audit-log";
import { answerConsent } from "@/lib/staff/connect-assistant";
import { addPasskey, beginAdding, listPasskeys, removePasskey } from "@/lib/staff/passkeys/own-passkeys";
import { resetPasskeys } from "@/lib/staff/passkeys/reset-passkeys";
import { beginStep, passStep, readStep, skipStep } from "@/lib/staff/passkeys/second-step";
import { explainOnPage } from "@/lib/web/explain-on-page";
import { connect, consent, countOf, redeem, requestFor } from "../mcp/oauth-client";
import { routeContext } from "../mcp/route";
import { colleague, operator, statusAt, tokenFor } from "../mcp/staff";
import { userActor, visitor } from "../support/actors";
import { runJobs } from "../support/jobs";
import { passkeyDevice } from "../support/passkey-device";
import { exportAccount } from "../support/streamed";

const context = routeContext({ mode: "production", OPERATOR_EMAIL: "operator@example.com" });
const withSettings = (settings) => ({ ...context, settings: { ...context.settings, ...settings } });
const newDevice = (id) => passkeyDevice(context.settings.PUBLIC_URL, id);

let sent: { to: { address: string }; subject: string; text: string }[];
beforeEach(() => {
  sent = [];
  context.mailer = { send: async (mail) => sent.push(mail) };
});

async function mailsAbout({ email }) {
  await runJobs(context);
  return sent
    .filter(({ text }) => text.includes(email))
    .map(({ to, subject }) => `${to.address}: ${subject}`);
}

/** A browser in which she has typed the mailed code. `now` gives it as its next request would. */
async function browserOf({ email }) {
  const code = await context.auth.api.createVerificationOTP({ body: { email, type: "sign-in" } });
  const answer = await signIn(context, { email, code, language: "en" }, { address: email });
  const [cookie] = answer.get("set-cookie").split(";");
  const now = async () => ({ actor: await identify(context, new Headers({ cookie })) });
  return {
    cookie,
    now,
    roles: async () => (await now()).actor.roles,
    async add(device, { name = undefined, ...faults } = {}) {
      const created = device.create(await beginAdding(context, await now()), faults);
      await addPasskey(context, { ...(await now()), created, name });
    },
    async pass(device, faults = {}) {
      const signed = device.sign(await beginStep(context, await now()), faults);
      await passStep(context, { ...(await now()), signed });
    },
  };
}

async function enrolled() {
  const her = await colleague(context, "support");
  const [browser, device] = [await browserOf(her), newDevice()];
  await browser.add(device);
  return { her, browser, device };
}

const auditOf = async ({ email }) =>
  (await listAudit(context, { actor: operator, about: email })).entries.map(({ action }) => action);

test("a mailed code gives no staff role, until she makes her first passkey", async () => {
  const her = await colleague(context, "support", "finance");
  const browser = await browserOf(her);
  const locked = await browser.now();
  expect(locked.actor).toMatchObject({ userId: her.userId, roles: [] });
  const refusal = await listAudit(context, locked).catch((error) => explainOnPage(error, "fr"));
  expect(refusal).toMatchObject({ code: "forbidden", links: [{ path: "/fr/sign-in/passkey" }] });
  const allowing = { ...locked, cookie: browser.cookie, request: await requestFor("support"), accept: true };
  await expect(answerConsent(context, allowing)).rejects.toThrow("forbidden.passkey");

  expect(await readStep(context, locked)).toBe("create");
  const prompt = await beginStep(context, locked);
  expect(prompt.create).toMatchObject({
    rp: { id: "oprit.test" },
    authenticatorSelection: { userVerification: "required" },
  });
  await addPasskey(context, { ...locked, created: newDevice().create(prompt, { signsItself: true }) });
  expect((await browser.roles()).sort()).toEqual(["finance", "support"]);
  expect(await auditOf(her)).toEqual(["add_passkey", "grant_role", "grant_role"]);
  expect(await mailsAbout(her)).toEqual([
    `${her.email}: A first passkey was made`,
    expect.stringMatching(/^operator@example.com: /),
  ]);
});

test("the step opens one session, for ten hours", async () => {
  const { her, browser, device } = await enrolled();
  const other = await browserOf(her);
  expect([await other.roles(), await readStep(context, await other.now())]).toEqual([[], "sign"]);
  context.clock.advance({ hours: 9, minutes: 59 });
  await other.pass(device);
  expect(await browser.roles()).toEqual(["support"]);
  context.clock.advance({ minutes: 1 });
  expect([await browser.roles(), await other.roles()]).toEqual([[], ["support"]]);
  await browser.pass(device);
  expect(await browser.roles()).toEqual(["support"]);
  expect(await auditOf(her)).toEqual(["use_passkey", "use_passkey", "add_passkey", "grant_role"]);
});

test.each([
  ["without a fingerprint or PIN", { isVerified: false }],
  ["from another site", { origin: "https://other.test" }],
  ["for another host", { host: "other.test" }],
])("an answer %s neither makes nor shows a passkey", async (_, faults) => {
  const her = await colleague(context, "support");
  const [first, second, device] = [await browserOf(her), await browserOf(her), newDevice()];
  await expect(first.add(device, faults)).rejects.toThrow("passkey_refused");
  expect(await first.roles()).toEqual([]);
  await first.add(device);
  await expect(second.pass(device, faults)).rejects.toThrow("passkey_refused");
  expect(await second.roles()).toEqual([]);
});

test("a colleague's passkey, another key under her id, a copy that lags and nonsense are refused", async () => {
  const [{ her, device }, his] = [await enrolled(), await enrolled()];
  const browser = await browserOf(her);
  await expect(browser.pass(his.device)).rejects.toThrow("passkey_refused");
  await expect(browser.pass(newDevice(device.id), { counter: 9 })).rejects.toThrow("passkey_refused");
  await expect(his.browser.add(newDevice(device.id))).rejects.toThrow("passkey_refused");
  await (await browserOf(her)).pass(device, { counter: 5 });
  await expect(browser.pass(device, { counter: 5 })).rejects.toThrow("passkey_refused");
  for (const signed of [undefined, "{", "null", '{"id":1}', "x".repeat(20_001)])
    await expect(browser.pass({ sign: () => signed })).rejects.toThrow("passkey_refused");
  expect(await browser.roles()).toEqual([]);
});

test("a challenge serves once, in its own session, for five minutes", async () => {
  const { her, device } = await enrolled();
  const [one, other] = [await (await browserOf(her)).now(), await (await browserOf(her)).now()];
  const prompt = await beginStep(context, one);
  await beginStep(context, other);
  await expect(passStep(context, { ...other, signed: device.sign(prompt) })).rejects.toThrow(
    "passkey_refused",
  );
  await expect(passStep(context, { ...one, signed: "{}" })).rejects.toThrow("passkey_refused");
  await expect(passStep(context, { ...one, signed: device.sign(prompt) })).rejects.toThrow("passkey_lapsed");

  const late = device.sign(await beginStep(context, one));
  context.clock.advance({ minutes: 5 });
  await expect(passStep(context, { ...one, signed: late })).rejects.toThrow("passkey_lapsed");

  // A synced passkey does not count its uses, so only the challenge stops a replay.
  const [browser, synced] = [await browserOf(await colleague(context, "finance")), newDevice()];
  await browser.add(synced, { counter: 0 });
  const asker = await browser.now();
  const signed = synced.sign(await beginStep(context, asker), { counter: 0 });
  const twice = await Promise.allSettled([1, 2].map(() => passStep(context, { ...asker, signed })));
  expect(twice.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("a session's tries are limited, and leave her other sessions alone", async () => {
  const { her, device } = await enrolled();
  const asker = await (await browserOf(her)).now();
  for (let count = 0; count < 30; count++) await beginStep(context, asker);
  await expect(beginStep(context, asker)).rejects.toThrow("rate_limited");
  await expect(passStep(context, { ...asker, signed: "{}" })).rejects.toThrow("rate_limited");
  await (await browserOf(her)).pass(device);
});

test("of two browsers that make a first passkey together, one gets in", async () => {
  const her = await colleague(context, "support");
  const browsers = [await browserOf(her), await browserOf(her)];
  const answers = [];
  for (const browser of browsers) {
    const asker = await browser.now();
    answers.push({ ...asker, created: newDevice().create(await beginStep(context, asker)) });
  }
  await Promise.allSettled(answers.map((answer) => addPasskey(context, answer)));
  expect((await Promise.all(browsers.map(({ roles }) => roles()))).flat()).toEqual(["support"]);
  expect(await countOf(context, "passkeys", "user_id", her.userId)).toBe(1);
});

test("she adds and removes passkeys only after the step, and never her last or a colleague's", async () => {
  const [{ her, browser, device }, his] = [await enrolled(), await enrolled()];
  const remove = async (from, { id }) => removePasskey(context, { ...(await from.now()), passkey_id: id });
  const [other, spare] = [await browserOf(her), newDevice()];
  await expect(remove(browser, device)).rejects.toThrow("passkey_last");
  await expect(other.add(spare)).rejects.toThrow("forbidden.passkey");
  const { sign } = await beginStep(context, await other.now());
  const unasked = { ...(await other.now()), created: spare.create({ create: sign }) };
  await expect(addPasskey(context, unasked)).rejects.toThrow("forbidden.passkey");

  context.clock.advance({ minutes: 1 });
  await browser.add(spare, { name: " Work phone " });
  expect(await listPasskeys(context, await browser.now())).toMatchObject([
    { name: null, isLast: false },
    { name: "Work phone", isLast: false },
  ]);
  await expect(remove(other, spare)).rejects.toThrow("forbidden.passkey");
  await expect(remove(browser, his.device)).rejects.toThrow("not_found");
  await other.pass(spare);
  await remove(browser, spare);
  expect([await browser.roles(), await other.roles()]).toEqual([["support"], []]);
  await expect(other.pass(spare)).rejects.toThrow("passkey_refused");
  expect((await auditOf(her))[0]).toBe("remove_passkey");
  expect(await mailsAbout(her)).toEqual(
    expect.arrayContaining([`${her.email}: A passkey was added`, `${her.email}: A passkey was removed`]),
  );

  for (let count = 1; count < 10; count++) await browser.add(newDevice());
  await expect(browser.add(newDevice())).rejects.toThrow("passkey_limit");
});

test("only the demo lets her go on without, and only staff", async () => {
  const demo = withSettings({ mode: "demo" });
  const browser = await browserOf(await colleague(context, "finance"));
  await expect(skipStep(context, await browser.now())).rejects.toThrow("forbidden.passkey");
  const inDemo = async () => (await identify(demo, new Headers({ cookie: browser.cookie }))).roles;
  expect(await inDemo()).toEqual([]);
  await skipStep(demo, await browser.now());
  expect([await inDemo(), await browser.roles()]).toEqual([["finance"], []]);

  const { actor: owner } = await (await browserOf(await userActor(context))).now();
  for (const actor of [owner, visitor, operator])
    for (const work of [skipStep, beginStep, beginAdding, removePasskey, listPasskeys])
      await expect(work(demo, { actor })).rejects.toThrow("forbidden");
});

test.each([
  ["https://parking.example.com", true],
  ["https://parking.example.com:8443", true],
  ["http://localhost:3000", true],
  ["http://oprit.localhost", true],
  ["http://parking.example.com", false],
  ["http://notlocalhost", false],
  ["http://127.0.0.1:3000", false],
  ["https://192.0.2.7", false],
  ["https://[2001:db8::1]", false],
])("passkeys at %s: %s", (url, works) => {
  expect(allowsPasskeys(url)).toBe(works);
});

test("an unfit or a changed address is named, and lets nobody make a new passkey", async () => {
  const asker = await (await browserOf((await enrolled()).her)).now();
  const unfit = withSettings({ PUBLIC_URL: "http://oprit.test" });
  expect(await readStep(unfit, asker)).toBe("unfit_address");
  await expect(beginStep(unfit, asker)).rejects.toThrow("passkey_address");
  const moved = withSettings({ PUBLIC_URL: "https://moved.test" });
  expect(await readStep(moved, asker)).toBe("moved");
  await expect(beginStep(moved, asker)).rejects.toThrow("passkey_moved");
  await expect(beginAdding(moved, asker)).rejects.toThrow("forbidden.passkey");
});

test("a reset ends her passkeys, sessions and assistants, and leaves the operator's tokens", async () => {
  // The OAuth server dates its tokens by the machine's clock.
  context.clock.set(new Date());
  const [{ her, browser, device }, his] = [await enrolled(), await enrolled()];
  const [assistant, personal] = [
    await connect(context, her, "support"),
    await tokenFor(context, her, "support"),
  ];
  const request = await requestFor("support");
  const { code } = await consent(context, her, request);
  const underWay = await browser.now();
  expect(await statusAt("support", assistant.token)).toBe(200);

  const email = her.email.toUpperCase();
  await expect(resetPasskeys(context, { ...underWay, email })).rejects.toThrow("forbidden");
  expect(await resetPasskeys(context, { actor: operator, email })).toMatchObject({
    removedPasskeys: 1,
    endedConnections: 1,
    keptTokens: [personal.id],
  });
  expect((await browser.now()).actor).toEqual(visitor);
  await expect(beginAdding(context, underWay)).rejects.toThrow("signed_out");
  expect([await statusAt("support", assistant.token), await statusAt("support", personal.token)]).toEqual([
    401, 200,
  ]);
  for (const answer of [await assistant.refresh(), await redeem(request, code)])
    expect(answer).toMatchObject({ error: expect.any(String) });
  expect(await his.browser.roles()).toEqual(["support"]);
  expect((await auditOf(her))[0]).toBe("reset_passkeys");
  expect(await mailsAbout(her)).toContain(`${her.email}: Your passkeys were reset`);

  await (await browserOf(her)).add(newDevice());
  await expect((await browserOf(her)).pass(device)).rejects.toThrow("passkey_refused");
  for (const other of ["nobody@example.com", (await userActor(context)).email])
    expect(await resetPasskeys(context, { actor: operator, email: other })).toBeUndefined();
});

test("her export lists her passkeys, and they go with her account", async () => {
  const { her, browser } = await enrolled();
  expect((await exportAccount(context, await browser.now())).account.passkeys).toEqual([
    { name: null, host: "oprit.test", created_at: context.clock.now(), last_used_at: null },
  ]);
  await deleteAccount(context, { ...(await browser.now()), email: her.email });
  expect(await countOf(context, "passkeys", "user_id", her.userId)).toBe(0);
  expect(await mailsAbout(her)).toEqual([]);
});
