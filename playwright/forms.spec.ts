import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { passkeys } from "@/lib/auth/passkeys/tables";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { proposePrice } from "@/lib/bookings/monthly/change-price";
import { askToPay } from "@/lib/bookings/monthly/month-outcomes";
import { reportOverstay } from "@/lib/bookings/overstay/report-overstay";
import { roles } from "@/lib/core/actor";
import { pagePath, spotPath } from "@/lib/core/links";
import { monthOf } from "@/lib/core/months";
import { weekdayCodes, wholeDays } from "@/lib/core/stay";
import { previewCalendar, saveCalendar } from "@/lib/owners/linked-calendars/link-calendar";
import { addOrder } from "@/lib/payments/orders";
import { packageFile } from "@/lib/platform/package-files";
import { grantRole } from "@/lib/staff/change-role";
import { writeDraft } from "@/lib/staff/drafts/write-draft";
import { createToken } from "@/lib/staff/personal-tokens";
import { actionHeader } from "@/lib/web/next-internals";
import { sheet } from "@/tests/listings/support";
import { userActor } from "@/tests/support/actors";
import { allDay, calendarFile, startProvider } from "@/tests/support/calendar-provider";
import { company } from "@/tests/support/invoices";
import { addDraft, addPlainPhoto, drivewaySteps, plainPhoto } from "@/tests/support/owner-listings";
import { onboard } from "@/tests/support/payouts";
import { expectAccessible } from "./support/accessibility";
import { addDriverSpot, bookPass, endStay, inDays, laterToday, phone } from "./support/bookings";
import { findEntryPoints } from "./support/find-entry-points";
import {
  cutEveryForm,
  cutOffErrors,
  expectSurvivesCut,
  hydrated,
  scribbleIn,
  typedOn,
  unfold,
} from "./support/forms";
import { mailsTo } from "./support/inbox";
import { builtActions } from "./support/server-actions";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

test.use({ viewport: phone });

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function consentPath(demo) {
  const redirect_uri = "https://assistant.example/callback";
  const registered = await fetch(`${demo.url}/api/auth/oauth2/register`, {
    method: "POST",
    body: JSON.stringify({
      client_name: "Chat",
      redirect_uris: [redirect_uri],
      token_endpoint_auth_method: "none",
    }),
  });
  return pagePath("en", "/connect", {
    response_type: "code",
    client_id: (await registered.json()).client_id,
    redirect_uri,
    scope: "support",
    resource: `${demo.url}/mcp/support`,
    code_challenge: createHash("sha256").update("verifier").digest("base64url"),
    code_challenge_method: "S256",
  });
}

/** Bookings at her spots whose pages have forms of their own. */
async function bookEveryKind(demo, actor) {
  const context = demo.context();
  const spot = await addDriverSpot(demo, { ownerId: actor.userId, spaces: 4, monthPrice: 15_000 });
  const weekly = await bookPass(demo, {
    spot,
    from: inDays(20),
    to: inDays(23),
    weekdays: weekdayCodes.join(),
  });
  const byMonth = () => bookPass(demo, { spot, from: inDays(0), monthly: true });
  const [monthly, unpaid, overstayed] = [await byMonth(), await byMonth(), await bookPass(demo, { spot })];
  await proposePrice(context, { actor, booking_id: monthly.id, price: "160" });

  const stay = { ...unpaid.stay, to: monthOf(unpaid.stay.from, 1).to };
  const lines = [{ kind: "month", days: [], quantity: 1, unitPrice: 15_000 }];
  const sale = await addOrder(context, unpaid, { kind: "month", stay, total: 15_000, lines });
  await askToPay(context, unpaid, sale, { failure: "no_method" });

  await endStay(demo, overstayed, wholeDays(inDays(-1)));
  await reportOverstay(context, { actor, booking_id: overstayed.id });
  return { weekly, monthly, unpaid, overstayed };
}

test("with the network cut, every form says so and keeps what was typed", async ({
  demo,
  page,
  expectedErrors,
}) => {
  test.slow();
  // A map that is cut off as it loads logs its worker, or the minified name of MapLibre's AJAXError.
  expectedErrors.push(cutOffErrors, /Worker failed to load/, /^\w{2} \(\S+\/_next\/static\/chunks\//);
  const tried = new Set();
  page.on("requestfailed", (request) => tried.add(request.headers()[actionHeader]));
  async function sweep(...paths) {
    for (const path of paths)
      await test.step(path, async () => {
        await page.goto(path);
        await cutEveryForm(page);
      });
  }

  const context = demo.context();
  const her = await userActor(context, "cut-off@example.com", roles);
  const spot = await addDriverSpot(demo, { ownerId: her.userId, spaces: 3 });
  const closed = await addDriverSpot(demo, { ownerId: her.userId, openingHours: "Mo-Su 08:00-18:00" });
  const [coming, ended] = [await bookPass(demo, { spot, ...laterToday() }), await bookPass(demo, { spot })];
  await endStay(demo, ended);
  const extended = await bookPass(demo, { spot, company });
  await extendBooking(context, { pass: extended.pass, to: inDays(8), expected_total: "12.00" });

  const remembered = Buffer.from(JSON.stringify(company)).toString("base64url");
  await page.context().addCookies([{ name: "oprit_company", value: remembered, url: demo.url }]);

  await sweep(
    "/en",
    "/en/search?destination=50.1,4.3&from=tomorrow",
    "/en/parking/station-brussel-zuid",
    spotPath("en", spot, wholeDays(inDays(9))),
    spotPath("en", closed, wholeDays(inDays(9))),
    "/en/bookings",
    ...["", "/cancel", "/extend", "/plate", "/cannot-park", "/invoices"].map((step) => coming.path + step),
    ended.path,
    extended.path,
    `${extended.path}/invoices`,
    "/en/sign-in",
    `/en/sign-in/code?email=${her.email}`,
  );

  const { weekly, monthly, unpaid, overstayed } = await bookEveryKind(demo, her);
  await sweep(
    `${weekly.path}/move?from=${inDays(12)}`,
    `${weekly.path}/drop?picked=1&day=${inDays(21)}`,
    `${overstayed.path}/cannot-leave`,
    overstayed.path,
    monthly.path,
    unpaid.path,
    `${spotPath("en", spot)}/report`,
  );

  await startSession(page, demo, her.email);
  const provider = await startProvider();
  page.on("close", provider.close);
  const address = () => provider.publish(calendarFile(allDay(inDays(90)))).address;
  const preview = () =>
    previewCalendar(context, { actor: her, spot_id: closed.id, address: address(), counts: "all" });
  await saveCalendar(context, { actor: her, calendar_id: await preview() });
  await sweep(
    `/en/owner/bookings/${weekly.id}?day=${inDays(21)}`,
    `/en/owner/bookings/${monthly.id}?price=170`,
    `/en/owner/bookings/${overstayed.id}`,
    `/en/owner/calendar?spot=${closed.id}`,
    `/en/owner/calendar/link?spot=${closed.id}`,
    `/en/owner/calendar/link/${await preview()}`,
  );

  const draftId = await addDraft(context, her);
  await sweep(
    "/en/owner",
    ...Object.keys(drivewaySteps).map((step) => `/en/owner/listings/${draftId}/${step}`),
    `/en/owner/listings/${draftId}`,
    `/en/owner/listings/${spot.id}`,
    "/en/owner/calendar",
    `/en/owner/bookings/${coming.id}`,
    "/en/owner/earnings",
    "/en/owner/tax",
    `/en/owner/tax/spots?query=${closed.reference}`,
  );
  await onboard(context, her);
  await sweep("/en/owner/earnings");

  await test.step("photos", async () => {
    await addPlainPhoto(context, her, draftId);
    await page.goto(`/en/owner/listings/${draftId}/photos`);
    await hydrated(page);
    const file = { name: "gate.jpg", mimeType: "image/jpeg", buffer: await plainPhoto("red") };
    await page.locator("[type=file]").setInputFiles(file);
    await scribbleIn(page.locator("main form"));
    for (const tool of ["Move photo 2 forward", "Remove photo 1"]) {
      await button(page, tool).waitFor();
      await expectSurvivesCut(page, button(page, tool));
    }
    await page.context().setOffline(true);
    await page.locator("[type=file]").setInputFiles(file);
    await expect(page.getByRole("main")).toContainText(/gate\.jpg.*connection/);
    await page.context().setOffline(false);
  });

  await test.step("a spreadsheet", async () => {
    await page.goto("/en/owner/spreadsheet");
    await hydrated(page);
    const file = { name: "spots.csv", mimeType: "text/csv", buffer: Buffer.from(sheet({})) };
    await page.locator("[type=file]").setInputFiles(file);
    await page.getByLabel("Publish 1 spot now").check();
    await page.getByLabel("I declare").check();
    await expectSurvivesCut(page, button(page, "Save and publish"));
    await page.context().setOffline(true);
    await page.locator("[type=file]").setInputFiles(file);
    await expect(page.getByRole("main")).toContainText("The connection was lost");
    await page.context().setOffline(false);
  });

  for (const role of roles) await grantRole(context, { actor: { kind: "operator" }, email: her.email, role });
  const passkey = { userId: her.userId, host: "localhost", publicKey: "", counter: 0, transports: [] };
  await context.db
    .insert(passkeys)
    .values(["one", "spare"].map((id) => ({ ...passkey, id, createdAt: new Date() })));
  await sweep("/en/sign-in/passkey");

  await startSession(page, demo, her.email, roles);
  const { reference } = coming;
  await createToken(context, { actor: { kind: "operator" }, email: her.email, scope: "support" });
  const values = { reference, reason: "Why" };
  const draft = await writeDraft(context, { actor: her, action: "cancel_booking", values, assistant: null });
  await sweep(
    ...["support", "audit", "exports", "assistants", "passkeys", `drafts/${draft.id}`].map(
      (path) => `/en/staff/${path}`,
    ),
    ...["refund_booking", "correct_email", "resend_pass"].map(
      (name) => `/en/staff/actions/${name}?reference=${reference}`,
    ),
    await consentPath(demo),
  );

  await startSession(page, demo, "nothing-open@example.com");
  await sweep("/en/account");

  const untried = findEntryPoints(/actions?\.ts$/).filter(({ actionId }) => !tried.has(actionId));
  // It needs a partner, so partners.spec.ts cuts it.
  expect(untried.map(({ name }) => name)).toEqual(["action importAction"]);
});

test("a form says what is known of an answer that did not come, and can be sent again", async ({
  demo,
  page,
  expectedErrors,
}) => {
  expectedErrors.push(cutOffErrors, /status of (409|429|502|503)/);
  const { email } = await bookPass(demo);
  await page.goto("/en/bookings");
  await hydrated(page);
  await page.getByLabel("E-mail address").fill(`An Peeters <${email}\u200b>`);
  const before = await typedOn(page);
  const fulfil = (answer) => (route) => route.fulfill(answer);
  const ofAnotherBuild = (route) =>
    route.continue({ headers: { ...route.request().headers(), [actionHeader]: "60".padEnd(42, "0") } });
  for (const [answer, words] of [
    [(route) => route.abort(), /No connection.*may or may not have gone through/],
    [
      fulfil({ status: 502, contentType: "text/html", body: "<h1>Bad Gateway</h1>" }),
      /No connection with Oprit/,
    ],
    [
      fulfil({ status: 429, contentType: "text/plain", body: '{"detail":"Wait."}' }),
      /Nothing was doneWait\./,
    ],
    [
      fulfil({ status: 503, contentType: "text/plain", body: "no healthy upstream" }),
      /No connection with Oprit/,
    ],
    [ofAnotherBuild, /Oprit has been updated.*Nothing was done/],
  ]) {
    await page.route("/en/bookings", answer, { times: 1 });
    await button(page, "Mail me the links").click();
    await expect(page.getByRole("main").getByRole("alert")).toHaveText(words);
    expect(await typedOn(page)).toEqual(before);
  }
  await expectAccessible(page);
  await button(page, "Mail me the links").click();
  await expect(page.getByRole("main").getByRole("alert")).toBeHidden();
  await expect.poll(async () => (await mailsTo(demo, email)).length).toBe(2);
});

test("no action is inline, as what it closes over would be encrypted with a key that is no secret", () => {
  const files = builtActions().map(({ file }) => file);
  expect(files).not.toEqual([]);
  for (const file of new Set(files))
    expect(readFileSync(packageFile(file), "utf8"), file).toMatch(/^"use server";/);
});

test("without a connection, neither a link nor the calendar costs her what she typed", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(cutOffErrors);
  await page.goto("/en");
  await hydrated(page);
  await page.context().setOffline(true);
  await page.getByRole("combobox", { name: "Where" }).fill("Gent");
  await page.getByRole("button", { name: /^When/ }).click();
  await page.getByRole("dialog").getByLabel("First day").fill(inDays(3));
  await page.getByRole("dialog").getByRole("button", { name: "Done" }).click();
  const link = page.getByRole("contentinfo").getByRole("link", { name: "Privacy" });
  await expectSurvivesCut(page, link);
  await button(page, "Search").click();
  await page.waitForURL(`/en/search?destination=Gent&from=${inDays(3)}&to=${inDays(3)}`);
  await page.getByRole("combobox", { name: "Where" }).fill("Brugge");
  await link.press("Enter");
  await page.waitForURL("/en/privacy");
});

test("a page whose scripts are cut off blames the connection, if anything", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(cutOffErrors, /Failed to load chunk/);
  await page.goto("/en/privacy");
  await hydrated(page);
  await page.route("/_next/static/**", (route) => route.abort());
  await page.getByRole("banner").getByRole("link", { name: "Oprit" }).click();
  await expect(page.getByRole("main")).toHaveText(/Something went wrong.*did not load in full/);
  await expectAccessible(page);
  await page.unrouteAll();
  await button(page, "Try again").click();
  await expect(page.getByRole("combobox", { name: "Where" })).toBeVisible();
});

test("a double click is one action, also when the server has answered its first half", async ({
  demo,
  page,
}) => {
  const her = await userActor(demo.context());
  await addDriverSpot(demo, { ownerId: her.userId });
  await startSession(page, demo, her.email);
  await page.goto(`/en/owner/calendar?day=${inDays(3)}`);
  await hydrated(page);
  await button(page, "Close this day").click();
  await button(page, "Reopen this day").hover();
  await expect(button(page, "Reopen this day")).toBeEnabled();
  await page.evaluate(() => addEventListener("submit", () => document.body.setAttribute("data-sent", "")));
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await page.locator("body").getAttribute("data-sent")).toBeNull();
  await button(page, "Reopen this day").click();
  await expect(button(page, "Close this day")).toBeEnabled();
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a refused form shows why, and keeps what was typed and chosen", async ({ demo, page }) => {
    const context = demo.context();
    const her = await userActor(context);
    const draftId = await addDraft(context, her);
    const spot = await addDriverSpot(demo, { ownerId: her.userId });
    const { reference } = await bookPass(demo, { spot });
    await startSession(page, demo, her.email, ["support"]);
    for (const [path, field] of [
      ["/en/bookings", "email"],
      [spotPath("en", spot, wholeDays(inDays(9))), "plate"],
      [`/en/owner/listings/${draftId}/address`, "city"],
      [`/en/owner/listings/${draftId}/space`, "spaces"],
      [`/en/owner/listings/${draftId}/prices`, "day_price"],
      ["/en/owner/calendar", "end_time"],
      [`/en/staff/actions/refund_booking?reference=${reference}`, "amount"],
    ])
      await test.step(path, async () => {
        await page.goto(path);
        await unfold(page);
        const form = page.locator("form[method=POST]", { has: page.locator(`[name=${field}]:visible`) });
        await scribbleIn(form);
        const before = await typedOn(page);
        await form.locator("button[type=submit]:visible").last().press("Enter");
        await expect(form.getByRole("alert")).toBeInViewport();
        expect(await typedOn(page)).toEqual(before);
      });
  });
});
