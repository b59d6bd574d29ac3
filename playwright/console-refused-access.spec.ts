import { randomUUID } from "node:crypto";
import { roles } from "@/lib/core/actor";
import { messages } from "@/lib/platform/translator";
import { staffActions } from "@/lib/staff/actions";
import { viewDraft } from "@/lib/staff/drafts/read-drafts";
import { writeDraft } from "@/lib/staff/drafts/write-draft";
import { createToken, listTokens } from "@/lib/staff/personal-tokens";
import { userActor } from "@/tests/support/actors";
import { reload } from "@/tests/support/bookings";
import { bookPass } from "./support/bookings";
import { findEntryPoints } from "./support/find-entry-points";
import { hydrated } from "./support/forms";
import { actionRequest } from "./support/server-actions";
import { sessionCookie, startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

const { forbidden, not_found } = messages.en.errors;
/** What belongs to a colleague or to the other role does not exist. */
const errors = [forbidden.general, forbidden.passkey, not_found.general, not_found.access];

test("each page, export and action of the console opens to its own role, and to nobody else", async ({
  demo,
}) => {
  const booking = await bookPass(demo, { email: "only-staff@example.com" });
  const { reference, spotId } = booking;
  const subject = { reference, spot_id: spotId };
  const cookies = { visitor: "" };
  for (const who of ["ordinary", ...roles])
    cookies[who] = await sessionCookie(demo, `console-${who}@example.com`, who === "ordinary" ? [] : [who]);
  // She has both roles, and has only typed the mailed code.
  await sessionCookie(demo, "console-locked@example.com", roles);
  cookies.locked = await sessionCookie(demo, "console-locked@example.com");

  const context = demo.context();
  const author = await userActor(context, "console-support@example.com", ["support"]);
  const draft = await writeDraft(context, {
    actor: author,
    action: "cancel_booking",
    values: { reference, reason: "Why" },
    assistant: null,
  });

  async function tryAs(who, path, { headers = {}, ...request } = {}) {
    const response = await fetch(`${demo.url}/en${path}`, {
      ...request,
      headers: { ...headers, cookie: cookies[who], origin: demo.url },
      redirect: "manual",
    });
    const text = await response.text();
    const label = `${who} at ${path}`;
    expect(response.status, label).toBeLessThan(500);
    if (response.status === 404) expect(text, `${label}, without scripts`).toMatch(/<h1[^>]*>We cannot find/);
    const isRefused =
      [403, 404].includes(response.status) ||
      /\/sign-in(\/passkey)?\?next=/.test(response.headers.get("location") ?? "") ||
      errors.some((sentence) => text.includes(`"detail":"${sentence}"`));
    if (isRefused) expect(text, label).not.toContain(booking.email);
    return isRefused;
  }

  const entryPoints = findEntryPoints(/^app\/\[locale\]\/staff\//);
  for (const { name } of entryPoints.filter(({ actionId }) => !actionId)) {
    const path = name.split(" ")[1].replace(/\[\w+\]/g, randomUUID());
    for (const who of ["visitor", "ordinary", "locked"])
      expect.soft(await tryAs(who, path), `${who} at ${name}`).toBe(true);
  }

  const actionPages = (role) =>
    staffActions
      .filter((action) => action.role === role)
      .map(({ name }) => `/actions/${name}?${new URLSearchParams(subject)}`);
  const pages = {
    support: [
      "/support",
      `/support?query=${reference}`,
      `/support/bookings/${reference}`,
      "/listings",
      `/listings/${spotId}`,
      "/reviews",
      `/drafts/${draft.id}`,
      ...actionPages("support"),
    ],
    finance: [
      "/finance",
      "/finance/periods",
      "/exports/books?from=2000-Q1",
      "/finance/owners",
      `/finance/owners/${booking.ownerId}`,
      "/finance/dac7",
      "/finance/dac7/2027",
      "/finance/dac7/2027/file?kind=report",
      "/problems",
      "/exports",
      "/exports/ledger?from=2000-01-01&to=2999-01-01",
      "/exports/owners?year=2027",
      ...actionPages("finance"),
    ],
  };
  for (const role of roles)
    for (const path of pages[role])
      for (const who of Object.keys(cookies))
        expect.soft(await tryAs(who, `/staff${path}`), `${who} at ${path}`).toBe(who !== role);

  for (const path of ["/drafts", "/assistants", "/calls", "/audit", "/passkeys"])
    for (const who of Object.keys(cookies))
      expect.soft(await tryAs(who, `/staff${path}`), `${who} at ${path}`).toBe(!roles.includes(who));

  const actionPaths = {
    previewOrPerformAction: "/staff/actions/resend_pass",
    decideDraftAction: `/staff/drafts/${draft.id}`,
    endAccessAction: "/staff/assistants",
  };
  const actions = entryPoints.filter(({ actionId }) => actionId);
  expect(actions.map(({ name }) => name.split(" ")[1]).sort()).toEqual(Object.keys(actionPaths).sort());
  async function submit(who, values, action = "previewOrPerformAction") {
    const { actionId } = actions.find(({ name }) => name === `action ${action}`);
    const request = await actionRequest(actionId, { ...subject, reason: "Why", ...values });
    return tryAs(who, actionPaths[action], request);
  }
  const actor = { kind: "operator" };
  for (const { name, role, preview } of staffActions) {
    // A confirmation that would work, wherever the booking is all that the action needs.
    const { confirmation } = await preview(demo.context(), { ...subject, reason: "Why", actor }).catch(
      () => ({
        confirmation: `${randomUUID()}.none`,
      }),
    );
    for (const who of Object.keys(cookies)) {
      expect.soft(await submit(who, { staff_action: name }), `${who} previews ${name}`).toBe(who !== role);
      if (who !== role)
        expect
          .soft(await submit(who, { staff_action: name, confirmation }), `${who} performs ${name}`)
          .toBe(true);
    }
  }

  const hers = { actor: author, draft_id: draft.id };
  const { confirmation } = (await viewDraft(context, hers)).proposal.preview;
  const token = await createToken(context, { actor, email: author.email, scope: "support" });
  const attempts = [
    ["decideDraftAction", { draft_id: draft.id, verdict: "approved", confirmation }],
    ["decideDraftAction", { draft_id: draft.id, verdict: "rejected" }],
    ["endAccessAction", { token: token.id }],
  ];
  for (const [action, values] of attempts)
    for (const who of ["visitor", "ordinary", "locked", "finance"])
      expect.soft(await submit(who, values, action), `${who} at ${action}`).toBe(true);
  expect([(await viewDraft(context, hers)).status, (await listTokens(context, hers)).length]).toEqual([
    "open",
    1,
  ]);
  for (const [action, values] of attempts.slice(1)) await submit("support", values, action);
  expect([(await viewDraft(context, hers)).status, await listTokens(context, hers)]).toEqual([
    "rejected",
    [],
  ]);
  expect(await reload(demo.context(), booking)).toMatchObject({ status: "confirmed", email: booking.email });

  expect((await demo.run("users", "revoke", "console-support@example.com", "support")).code).toBe(0);
  expect(await tryAs("support", "/staff/support")).toBe(true);
});

test("Back draws nothing from memory once a role is revoked, or she has signed out", async ({
  page,
  demo,
  expectedErrors,
}) => {
  expectedErrors.push(/404/);
  const email = "leaving@example.com";
  const { reference } = await bookPass(demo, { plate: "2-BAK-404" });
  await startSession(page, demo, email, ["support"]);
  const leave = async () => {
    await hydrated(page);
    await page.getByRole("contentinfo").getByRole("link", { name: "Privacy" }).click();
    await page.waitForURL("/en/privacy");
  };

  const response = await page.goto(`/en/staff/support/bookings/${reference}`);
  expect(response.headers()["cache-control"]).toContain("no-store");
  await expect(page.getByRole("main")).toContainText("2-BAK-404");
  await leave();
  await demo.run("users", "revoke", email, "support");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "We cannot find this page" })).toBeVisible();

  await page.goto("/en/account");
  await leave();
  const otherTab = await page.context().newPage();
  await otherTab.goto("/en/account");
  await otherTab.getByRole("button", { name: "Sign out" }).click();
  await otherTab.waitForURL("/en");
  await page.goBack();
  await expect(page).toHaveURL(/\/en\/sign-in/);
});
