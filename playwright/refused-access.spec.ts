import { eq, sql } from "drizzle-orm";
import { reportOverstay } from "@/lib/bookings/overstay/report-overstay";
import { overstays } from "@/lib/bookings/overstay/tables";
import { wholeDays } from "@/lib/core/stay";
import { invoiceBooking } from "@/lib/invoices/invoice-booking";
import { documents } from "@/lib/invoices/tables";
import { previewCalendar } from "@/lib/owners/linked-calendars/link-calendar";
import { messages } from "@/lib/platform/translator";
import { sumChanges } from "@/lib/staff/finance/sum-changes";
import { sheet, upload } from "@/tests/listings/support";
import { userActor } from "@/tests/support/actors";
import { paidBooking } from "@/tests/support/bookings";
import { calendarFile, startProvider } from "@/tests/support/calendar-provider";
import { company, giveTaxDetails } from "@/tests/support/invoices";
import { addDraft, addPlainPhoto, saveStep } from "@/tests/support/owner-listings";
import { addSpot } from "@/tests/support/spots";
import { endStay, inDays } from "./support/bookings";
import { findOwnerEntryPoints } from "./support/find-entry-points";
import { coming } from "./support/list-driveway";
import { ownerEntryPoints } from "./support/owner-entry-points";
import { actionRequest } from "./support/server-actions";
import { sessionCookie } from "./support/sign-in";
import { expect, test } from "./support/test";

const marker = "only-hers";
const errors = [messages.en.errors.not_found.general, ...Object.values(messages.en.errors.forbidden)];

test("every page, route and action of the owner area has its attempts in owner-entry-points.ts", async () => {
  const found = findOwnerEntryPoints().map(({ name }) => name);
  expect(Object.keys(await ownerEntryPoints({})).sort()).toEqual(found.sort());
});

test("a visitor and another owner get nothing and change nothing, where the owner herself gets through", async ({
  demo,
}) => {
  const context = demo.context();
  const her = await userActor(context, `${marker}@example.com`);
  const him = await userActor(context);
  const cookies = {
    visitor: "",
    stranger: await sessionCookie(demo, him.email),
    owner: await sessionCookie(demo, her.email),
  };
  const secrets = { name: marker, houseNumber: marker, directions: marker, accessCode: marker };
  const spot = await addSpot(context, { ownerId: her.userId, latitude: 50.1, longitude: 5.5, ...secrets });
  const draftId = await addDraft(context, her);
  await saveStep(context, her, draftId, "photos", { name: marker });
  const photoKey = await addPlainPhoto(context, her, spot.id);
  const { id: bookingId } = await paidBooking(context, { spot, from: coming(1) });
  await giveTaxDetails(context, her.userId, "vat", { lastName: marker });
  const ended = await paidBooking(context, { spot, from: coming(2), company });
  await invoiceBooking(context, { bookingId: ended.id });
  const [invoice] = await context.db.select().from(documents).where(eq(documents.bookingId, ended.id));
  await endStay(demo, ended, wholeDays(inDays(-1)));
  await reportOverstay(context, { actor: her, booking_id: ended.id });
  const [overstay] = await context.db.select().from(overstays).where(eq(overstays.bookingId, ended.id));
  const provider = await startProvider();
  const calendarId = await previewCalendar(context, {
    actor: her,
    spot_id: spot.id,
    address: provider.publish(calendarFile()).address,
    counts: "words",
    words: marker,
  }).finally(provider.close);
  const attempts = await ownerEntryPoints({
    email: her.email,
    spotId: spot.id,
    draftId,
    photoKey,
    bookingId,
    overstay,
    calendarId,
    documentId: invoice.id,
    uploadId: (await upload(context, her, sheet({ name: marker }))).id,
  });
  const entryPoints = new Map(findOwnerEntryPoints().map((entryPoint) => [entryPoint.name, entryPoint]));

  async function tryAs(
    who,
    entryPoint,
    { path = entryPoints.get(entryPoint).page, body, form, refusedWith },
  ) {
    const headers = { cookie: cookies[who], origin: demo.url, "accept-language": "en" };
    const request = {
      method: { page: "GET", action: "POST" }[entryPoint.split(" ")[0]] ?? entryPoint.split(" ")[0],
      body,
    };
    if (form) {
      const action = await actionRequest(entryPoints.get(entryPoint).actionId, form);
      request.body = action.body;
      Object.assign(headers, action.headers);
    }
    const response = await fetch(demo.url + path, { ...request, headers, redirect: "manual" });
    const text = await response.text();
    const label = `${who} at ${entryPoint} ${JSON.stringify(form) ?? path}`;
    expect(response.status, label).toBeLessThan(500);
    if (entryPoint.startsWith("page") && response.status === 404)
      expect(text, `${label}, without scripts`).toMatch(/<h1[^>]*>We cannot find/);
    if (/^page .*\[id\]/.test(entryPoint))
      expect(text.includes("<title>We cannot find"), `${label}, its title`).toBe(response.status === 404);
    // Proves that the action ran. One that leads to another site, as payouts do, answers with no body.
    if (form && !response.headers.has("x-action-redirect"))
      expect(response.headers.get("content-type"), label).toContain("text/x-component");
    const goesTo = response.headers.get("location") ?? response.headers.get("x-action-redirect") ?? "";
    const said = /"detail":"([^"]*)"/.exec(text)?.[1] ?? "";
    const isRefused =
      [403, 404].includes(response.status) ||
      goesTo.includes("/sign-in?next=") ||
      errors.includes(said) ||
      Boolean(refusedWith?.test(said));
    // A refused form comes back with what the caller typed.
    return { label, isRefused, shown: form?.email ? text.replaceAll(form.email, "") : text };
  }

  /** Every row, in whatever table, that names her or her spot. */
  async function herRows() {
    // The server does so each minute, which would otherwise look like a change.
    await sumChanges(context);
    const tables = await context.db.execute(
      sql`select tablename from pg_tables where schemaname = 'public' order by 1`,
    );
    const found = [];
    for (const { tablename } of tables.rows) {
      const query = sql`select t::text from ${sql.identifier(tablename)} t where t::text ~ ${`${her.userId}|\\m${spot.id}\\M`} order by 1`;
      // The queue of the search index empties itself in the background.
      if (!/index|changes/.test(tablename)) found.push(...(await context.db.execute(query)).rows);
    }
    // His spreadsheet gives her spot's id as a reference, which only previews a spot of his own.
    return found.filter(({ t }) => !t.startsWith(`(${him.userId},`));
  }

  const before = await herRows();
  const all = Object.entries(attempts).flatMap(([entryPoint, list]) =>
    list.map((attempt) => [entryPoint, attempt]),
  );
  for (const who of ["visitor", "stranger"])
    for (const [entryPoint, attempt] of all) {
      const { label, isRefused, shown } = await tryAs(who, entryPoint, attempt);
      expect.soft(isRefused, label).toBe(!attempt[who]);
      expect.soft(shown.includes(marker), label).toBe(false);
    }
  expect(await herRows()).toEqual(before);

  for (const [entryPoint, attempt] of all) {
    const { label, isRefused } = await tryAs("owner", entryPoint, attempt);
    expect.soft(isRefused, label).toBe(false);
  }
  expect(await herRows()).not.toEqual(before);
});
