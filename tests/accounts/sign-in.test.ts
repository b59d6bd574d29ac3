import { eq } from "drizzle-orm";
import { beforeEach, describe, expect, test } from "vitest";
import { requestSignIn, safeReturnPath } from "@/lib/auth/request-sign-in";
import { eraseLapsedSessions, identify, signOut } from "@/lib/auth/sessions";
import { signIn } from "@/lib/auth/sign-in";
import { userRoles, users, verifications } from "@/lib/auth/tables";
import { ensureUser } from "@/lib/auth/users";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { suiteContext } from "../support/context";
import { runJobs } from "../support/jobs";

describe("signing in", () => {
  const context = suiteContext();
  let email: string;
  let caller: { address: string };
  let sent: { subject: string; text: string }[];
  beforeEach(() => {
    [email, caller, sent] = [`${randomId(8)}@example.com`, { address: randomId(8) }, []];
    context.mailer = { send: async (mail) => sent.push(mail) };
  });

  async function askForCode(input = {}) {
    await requestSignIn(context, { email, language: "fr", ...input }, caller);
    await runJobs(context);
    return /\d{6}/.exec(sent.at(-1).subject)[0];
  }
  const enter = (code) => signIn(context, { email, code, language: "fr" }, caller);
  const asRequest = (answer) => new Headers({ cookie: answer.get("set-cookie").split(";")[0] });

  test("a new address gets a mail in her language, and its code works once", async () => {
    const code = await askForCode({ email: ` ${email.toUpperCase()} `, next: "/fr/account" });
    expect(sent[0].subject).toContain("code de connexion");
    expect(sent[0].text).toContain(`&code=${code}&next=%2Ffr%2Faccount`);
    expect(JSON.stringify(await context.db.select().from(verifications))).not.toContain(`"${code}:`);
    const answer = await enter(`${code.slice(0, 3)} ${code.slice(3)}`);
    expect(answer.get("set-cookie")).toMatch(/HttpOnly; Secure; SameSite=Lax/);
    const [user] = await context.db.select().from(users).where(eq(users.email, email));
    expect(user).toMatchObject({ language: "fr", emailVerified: true });
    expect(await identify(context, asRequest(answer))).toMatchObject({
      kind: "user",
      userId: user.id,
      roles: [],
    });
    await expect(enter(code)).rejects.toThrow("sign_in_wrong");
  });

  test("an imported owner keeps her id, a role awaits her passkey at once, and signing out ends the session", async () => {
    const userId = await ensureUser(context, email);
    const request = asRequest(await enter(await askForCode()));
    await context.db.insert(userRoles).values({ userId, role: "finance" });
    expect(await identify(context, request)).toEqual({
      kind: "user",
      userId,
      roles: [],
      session: { id: expect.any(String), lockedRoles: ["finance"] },
    });
    await signOut(context, request);
    expect(await identify(context, request)).toEqual({ kind: "visitor" });
  });

  test("three wrong guesses use a code up, and a slip that is no code costs none", async () => {
    const code = await askForCode();
    const wrong = code === "000000" ? "111111" : "000000";
    await expect(enter("12345")).rejects.toThrow("sign_in_digits");
    for (let guess = 0; guess < 3; guess++) await expect(enter(wrong)).rejects.toThrow("sign_in_wrong");
    await expect(enter(code)).rejects.toThrow("sign_in_lapsed");
  });

  test("no code is mailed once she has waited over an hour", async () => {
    await requestSignIn(context, { email, language: "fr" }, caller);
    context.clock.advance({ minutes: 61 });
    await runJobs(context);
    expect(sent).toEqual([]);
  });

  test("signing in from a page in another language leaves the one that she chose", async () => {
    const isHer = eq(users.id, await ensureUser(context, email));
    await context.db.update(users).set({ language: "de" }).where(isHer);
    await enter(await askForCode());
    expect(await context.db.select().from(users).where(isHer)).toMatchObject([{ language: "de" }]);
  });

  test("a session is erased after its thirty days, and no sooner", async () => {
    // better-auth dates a session by the machine's clock.
    context.clock.set(new Date());
    const request = asRequest(await enter(await askForCode()));
    const kindAfter = async (days) => {
      context.clock.advance({ days });
      await eraseLapsedSessions(context);
      return (await identify(context, request)).kind;
    };
    expect([await kindAfter(29), await kindAfter(2)]).toEqual(["user", "visitor"]);
  });

  test("a code lapses", async () => {
    const code = await askForCode();
    await context.db.update(verifications).set({ expiresAt: new Date(0) });
    await expect(enter(code)).rejects.toThrow("sign_in_lapsed");
  });

  test("one address gets five mails in a quarter of an hour, whoever asks", async () => {
    const ask = () => requestSignIn(context, { email, language: "nl" }, { address: randomId(8) });
    for (let count = 0; count < 5; count++) await ask();
    await expect(ask()).rejects.toThrow("rate_limited");
  });

  test("and twenty in a day", async () => {
    const ask = () => requestSignIn(context, { email, language: "nl" }, { address: randomId(8) });
    for (let count = 0; count < 20; count++) {
      await ask();
      context.clock.advance({ minutes: 16 });
    }
    await expect(ask()).rejects.toThrow("rate_limited");
  });
});

test.each([
  ["/nl/owner/calendar?month=2027-04", "/nl/owner/calendar?month=2027-04"],
  ["https://example.com/", undefined],
  ["//example.com", undefined],
  ["/\\example.com", undefined],
  ["/\t/example.com", undefined],
  ["/.//example.com", undefined],
  [["/nl", "/fr"], undefined],
])("the return path %j becomes %j", (given, expected) => {
  expect(safeReturnPath(given)).toBe(expected);
});
