import { eq, sql } from "drizzle-orm";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { ensureUser } from "@/lib/auth/users";
import { addressKeysOf } from "@/lib/listings/checks/address-keys";
import { compareAddresses } from "@/lib/listings/checks/compare-addresses";
import { reportListing, reportsKeptDays, sweepReports } from "@/lib/listings/checks/report-listing";
import { listingChecks, listingReports } from "@/lib/listings/checks/tables";
import { pauseListing, publishListing } from "@/lib/owners/listing/publish-listing";
import { owesDetails, setOwnerDetails } from "@/lib/owners/owner-details";
import { sharePlatform } from "@/lib/platform/context";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { getSpot } from "@/lib/search/get-spot";
import { decideDraft } from "@/lib/staff/drafts/decide-draft";
import { viewDraft } from "@/lib/staff/drafts/read-drafts";
import {
  confirmListing,
  countListingsToCheck,
  listListingsToCheck,
  mailQueueNews,
} from "@/lib/staff/support/listing-checks";
import { suspendListing } from "@/lib/staff/support/suspend-listing";
import { viewListing } from "@/lib/staff/support/view-listing";
import { describeEffects } from "@/lib/staff/wording";
import { mailsTo } from "../bookings/support";
import { assistantFor } from "../mcp/staff";
import { act, auditOf, prepare, staff } from "../staff/support";
import { userActor, visitor } from "../support/actors";
import { addDraft } from "../support/owner-listings";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { exportAccount } from "../support/streamed";
import { newOwner, operator, sheet, upload } from "./support";

const context = sandboxContext({ skipSmtp: true, settings: { OPERATOR_EMAIL: "desk@example.com" } });
beforeAll(() => sharePlatform(context));

const newEmail = () => `${randomId(8)}@example.com`;
const nameless = async (email = newEmail()) => ({
  kind: "user",
  userId: await ensureUser(context, email),
  roles: [],
  email,
});
const fileOf = ({ id }) => viewListing(context, { actor: operator, spot_id: id });
const toCheck = async (spot) => (await fileOf(spot)).toCheck;
const confirm = ({ id }) => act(context, confirmListing, { spot_id: id });
const suspend = ({ id }, reason = "Not yours") =>
  act(context, suspendListing, { spot_id: id, reason, future_bookings: "keep" });

describe("an owner's name and phone", () => {
  test.each([
    ["0470/12.34.56", "+32 470 12 34 56"],
    ["470 12 34 56", "+32 470 12 34 56"],
    ["0032 470-123-456", "+32 470 12 34 56"],
    ["+32 (0)470 12 34 56", "+32 470 12 34 56"],
    ["(+32) 470\u00a012\u202f34 56", "+32 470 12 34 56"],
    ["\u202a+32 470 12 34 56\u202c", "+32 470 12 34 56"],
    ["Gsm: 0470123456", "+32 470 12 34 56"],
    ["09 / 223 45 67", "+32 9 223 45 67"],
    ["+31 6 12345678", "+31 6 12345678"],
  ])("%s is %s", async (phone, stored) => {
    expect(await setOwnerDetails(context, { actor: await nameless(), phone })).toEqual({
      name: "",
      phone: stored,
    });
  });

  test.each(["", "call me", "0470 12 34", "0470123456 / 092234567", "0470123456, 092234567"])(
    "“%s” is refused",
    async (phone) => {
      await expect(setOwnerDetails(context, { actor: await nameless(), phone })).rejects.toThrow(
        "owner_phone",
      );
    },
  );

  test("only she and the operator can set them", async () => {
    await expect(setOwnerDetails(context, { actor: visitor, name: "A" })).rejects.toThrow("forbidden");
    const another = { actor: await nameless(), owner: "owner@example.com", name: "A" };
    await expect(setOwnerDetails(context, another)).rejects.toThrow("forbidden");
  });

  test("come before she publishes, are in her export, and not on her listing", async () => {
    const actor = await nameless();
    const id = await addDraft(context, actor);
    const publish = (details) => publishListing(context, { actor, id, declaration: "on", ...details });
    await expect(publish()).rejects.toThrow("owner_name");
    await expect(publish({ name: "Garage  Firm" })).rejects.toThrow("owner_phone");
    const spot_id = await publish({ name: " Garage  Firm ", phone: "0471 23 45 67" });
    const { account } = await exportAccount(context, { actor });
    expect(account).toMatchObject({ name: "Garage Firm", phone: "+32 471 23 45 67" });
    expect(JSON.stringify(await getSpot(context, { spot_id }))).not.toMatch(/Firm|471 ?23/);
  });

  test("an upload needs them only to publish", async () => {
    const actor = await nameless();
    const { confirm } = await upload(context, actor, sheet({}));
    await expect(confirm({ publish: "on", declaration: "on" })).rejects.toThrow("owner_name");
    expect(await confirm({ name: "", phone: "" })).toMatchObject({ saved: true });
    expect(await owesDetails(context, { actor })).toBe(false);
    const details = { publish: "on", declaration: "on", name: "Firm", phone: "0470123456" };
    expect(await (await upload(context, actor, sheet({}))).confirm(details)).toMatchObject({ saved: true });
  });

  test("the operator publishes without them, and the owner is asked until they are set", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({}), { publish: true });
    const actor = await nameless(owner.email);
    expect((await owner.spot()).status).toBe("published");
    for (const given of [{ name: "Firm" }, { phone: "0470123456" }]) {
      expect(await owesDetails(context, { actor })).toBe(true);
      await setOwnerDetails(context, { actor: operator, owner: owner.email.toUpperCase(), ...given });
    }
    expect(await owesDetails(context, { actor })).toBe(false);
  });
});

describe("one address", () => {
  const keysOf = (address) => {
    const [street, houseNumber = null, postcode = "9000"] = address.split("|");
    return addressKeysOf({ street, houseNumber, postcode });
  };

  test.each([
    ["Sint-Denijslaan|147", "st. denijs laan|147 bus 2"],
    ["Sint-Denijslaan|147", "Sintdenijslaan 147"],
    ["Rue de Mérode|12 A", "de Merodestraat|12a"],
    ["Chaussée de Wavre|12/3", "12, chée de Wavre"],
    ["Stationsstraat|5", "Stations str.|nr. 05"],
  ])("%s is %s", (one, other) => {
    expect(keysOf(one)).toHaveLength(1);
    expect(keysOf(other)).toEqual(keysOf(one));
  });

  test.each(["Kerkstraat|12a", "Kerkstraat|14", "Kerkplein|12", "Kerkstraat|12|9050", "Kerkstraat"])(
    "Kerkstraat 12 is not %s",
    (other) => expect(keysOf(other)).not.toEqual(keysOf("Kerkstraat|12")),
  );

  test("case, accents and spacing never matter", () => {
    const word = fc.stringMatching(/^[a-z]{2,9}$/);
    const property = fc.property(fc.array(word, { minLength: 1, maxLength: 3 }), (words) => {
      const respelled = words.join(" - ").replaceAll("e", "é").toUpperCase();
      expect(keysOf(`${respelled}|7`)).toEqual(keysOf(`${words.join(" ")}|7`));
    });
    fc.assert(property, { seed: 16 });
  });
});

describe("the queue", () => {
  async function publish(owner, ...rows) {
    expect((await owner.import(sheet(...rows), { publish: true })).problems).toEqual([]);
    await compareAddresses(context);
    return owner.spot(rows[0].reference);
  }

  test("takes an owner's first listing once, when it is published", async () => {
    const owner = newOwner(context);
    await owner.import(sheet({}));
    expect(await toCheck(await owner.spot())).toEqual([]);
    const first = await publish(owner, { reference: "G-1" }, { reference: "G-2" });
    expect([first.status, await toCheck(first)]).toEqual(["published", ["first_listing"]]);
    await confirm(first);
    await expect(confirm(first)).rejects.toThrow("nothing_to_check");
    const actor = await userActor(context, owner.email);
    await pauseListing(context, { actor, id: first.id });
    await publishListing(context, { actor, id: first.id });
    for (const spot of [first, await owner.spot("G-2"), await publish(owner, { reference: "G-3" })])
      expect(await toCheck(spot)).toEqual([]);
    expect(await auditOf(context, first.id)).toContain("confirm_listing");
  });

  test("takes the later of two owners at one address, also after an edit, and only once", async () => {
    const [earlier, later] = [newOwner(context), newOwner(context)];
    const hers = await publish(earlier, { reference: "A", house_number: "31" });
    const his = await publish(later, { reference: "A", house_number: "33" });
    for (const spot of [hers, his]) await confirm(spot);

    const moved = { street: "de Merodestraat", house_number: "31 bus 2" };
    await publish(later, { reference: "A", ...moved }, { reference: "B", ...moved });
    expect(await fileOf(his)).toMatchObject({
      toCheck: ["shared_address"],
      sameAddress: [{ id: hers.id, owner: { email: earlier.email } }, { isSameOwner: true }],
    });
    await confirm(his);
    await publish(later, { reference: "A", street: "Rue de Merode", house_number: "31" });
    const another = await publish(earlier, { reference: "B", house_number: "31" });
    for (const spot of [hers, his, another, await later.spot("B")]) expect(await toCheck(spot)).toEqual([]);
  });

  test("knows a street's other language by the pin, and a suspended owner's second try", async () => {
    await publish(newOwner(context), { reference: "A", street: "Rue de la Loi", house_number: "41" });
    const owner = newOwner(context);
    const claim = { street: "Wetstraat", house_number: "41" };
    const first = await publish(owner, { reference: "A", ...claim });
    expect(await toCheck(first)).toEqual(["first_listing", "shared_address"]);
    await suspend(first);
    expect(await toCheck(first)).toEqual([]);
    expect(await toCheck(await publish(owner, { reference: "B", ...claim }))).toEqual([
      "first_listing",
      "shared_address",
    ]);
  });

  test("takes one entry for thousands of garages in a building that another owner has too", async () => {
    await publish(newOwner(context), { reference: "A", house_number: "51" });
    const before = await countListingsToCheck(context, { actor: operator });
    const rows = Array.from({ length: 2100 }, (_, box) => ({
      reference: `B${box}`,
      house_number: `51/${box}`,
    }));
    const first = await publish(newOwner(context), ...rows);
    expect(await countListingsToCheck(context, { actor: operator })).toBe(before + 1);
    expect((await fileOf(first)).sameAddress).toHaveLength(20);
    expect((await context.db.execute(sql`select from addresses_to_compare`)).rows).toEqual([]);
  });

  test("is for support alone", async () => {
    for (const actor of [visitor, await userActor(context), await staff(context, "finance")])
      for (const look of [countListingsToCheck, listListingsToCheck])
        await expect(look(context, { actor })).rejects.toThrow("forbidden");
  });
});

describe("a report", () => {
  const ownSpot = () =>
    addSpot(context, { ownerEmail: newEmail(), name: "OWNERWORDS", street: "OWNERWORDS" });
  const report = (spot, email, more = {}, address = randomId(8)) =>
    reportListing(
      context,
      { spot_id: spot.id, reason: "not_theirs", message: "HERWORDS <b>", email, language: "fr", ...more },
      { address },
    );
  const subjectsTo = async (email) => (await mailsTo(context, email)).map(({ subject }) => subject).sort();

  test("that is sent twice at once counts once, and its mails hold nobody's words", async () => {
    const [spot, email] = [await ownSpot(), newEmail()];
    await Promise.all([report(spot, email), report(spot, email.toUpperCase())]);
    expect((await listListingsToCheck(context, { actor: operator }))[0]).toMatchObject({
      id: spot.id,
      reasons: ["report"],
      since: context.clock.now(),
    });
    expect((await fileOf(spot)).reports).toMatchObject([{ message: "HERWORDS <b>", email, outcome: null }]);
    expect(describeEffects(await confirm(spot), "en")[1]).toBe(
      "1 report is closed. Whoever reported is mailed that the listing stays.",
    );
    expect(await subjectsTo(email)).toEqual([
      "Nous avons reçu votre signalement",
      "Votre signalement\u00a0: l’annonce est maintenue",
    ]);
    expect(JSON.stringify(await mailsTo(context, email))).not.toMatch(/HERWORDS|OWNERWORDS/i);
    expect(await mailsTo(context, (await fileOf(spot)).owner.email)).toEqual([]);
  });

  test("that comes in after the preview is not closed unread", async () => {
    const spot = await ownSpot();
    await report(spot, newEmail());
    const { confirm } = await prepare(context, confirmListing, { spot_id: spot.id });
    await report(spot, newEmail());
    await expect(confirm()).rejects.toThrow("effect_changed");
  });

  test("is closed by a suspension, and the owner never learns whose it was", async () => {
    const [spot, email] = [await ownSpot(), newEmail()];
    await report(spot, email, { language: "nl" });
    await expect(suspend(spot, `Says ${email.toUpperCase()}`)).rejects.toThrow("names_reporter");
    await suspend(spot);
    expect(await subjectsTo(email)).toContain("Je melding: de plaats is geschorst");
    const actor = await userActor(context, (await fileOf(spot)).owner.email);
    const hers = JSON.stringify([
      await mailsTo(context, actor.email),
      await exportAccount(context, { actor }),
    ]);
    expect(hers).toContain("Not yours");
    for (const secret of [email, "HERWORDS"]) expect(hers).not.toContain(secret);
    await expect(report(spot, newEmail())).rejects.toThrow("not_found");
  });

  test("is closed by an assistant's draft only once a person approves", async () => {
    const [spot, email] = [await ownSpot(), newEmail()];
    await report(spot, email, { language: "en" });
    const { actor, ask } = await assistantFor(context, "support");
    expect((await ask("list_listing_checks")).listings).toContainEqual(
      expect.objectContaining({ spot_id: spot.id, to_check: ["report"] }),
    );
    const listing = await ask("get_listing", { spot_id: spot.id });
    expect(listing.reports).toMatchObject([{ message: { written_by: "visitor" }, outcome: null }]);
    expect(JSON.stringify(listing)).not.toContain(email);
    const { draft_id } = await ask("draft_listing_confirmation", { spot_id: spot.id });
    expect(await toCheck(spot)).toEqual(["report"]);
    const { confirmation } = (await viewDraft(context, { actor, draft_id })).proposal.preview;
    await decideDraft(context, { actor, draft_id, verdict: "approved", confirmation });
    expect(await subjectsTo(email)).toContain("Your report: the listing stays");
  });

  test.each([
    [{ reason: undefined }, "report_reason"],
    [{ message: " " }, "missing"],
    [{ message: "x".repeat(2001) }, "too_long"],
    [{ email: "a@example.com, b@example.com" }, "email"],
  ])("with fault %# is refused", async (fault, reason) => {
    await expect(report(await ownSpot(), newEmail(), fault)).rejects.toMatchObject({ reason });
  });

  test("is limited for one mailbox and for one caller, and staff get one mail for them all", async () => {
    await mailQueueNews(context);
    const before = (await mailsTo(context, "desk@example.com")).length;
    context.clock.advance({ hours: 1 });
    const [spot, email] = [await ownSpot(), newEmail()];
    for (const message of "abcde") await report(spot, email, { message });
    await expect(report(spot, email)).rejects.toThrow("rate_limited");
    for (let sent = 0; sent < 10; sent++) await report(spot, newEmail(), {}, "192.0.2.7");
    await expect(report(spot, newEmail(), {}, "192.0.2.7")).rejects.toThrow("rate_limited");
    for (const _ of ["news", "nothing new"]) {
      await mailQueueNews(context);
      context.clock.advance({ hours: 1 });
    }
    const mails = await mailsTo(context, "desk@example.com");
    expect(mails).toHaveLength(before + 1);
    expect(mails.filter(({ text }) => text.includes("Reported: 15"))).toHaveLength(1);
  });

  test("is exported and erased with whoever sent it", async () => {
    const [spot, actor] = [await ownSpot(), await userActor(context)];
    await report(spot, actor.email);
    const { listing_reports } = await exportAccount(context, { actor });
    expect(listing_reports).toMatchObject([{ spot_id: spot.id, message: "HERWORDS <b>" }]);
    await deleteAccount(context, { actor, email: actor.email });
    expect((await fileOf(spot)).reports).toEqual([]);
  });

  test("is answered when the owner leaves, and goes some time after", async () => {
    const [owner, email] = [newOwner(context), newEmail()];
    await owner.import(sheet({ house_number: "61" }), { publish: true });
    await compareAddresses(context);
    const spot = await owner.spot();
    await report(spot, email, { language: "de" });
    await deleteAccount(context, { actor: await userActor(context, owner.email), email: owner.email });
    expect(await context.db.$count(listingChecks, eq(listingChecks.spotId, spot.id))).toBe(0);
    const keptAfter = async (days) => {
      context.clock.advance({ days });
      await sweepReports(context);
      return context.db.$count(listingReports, eq(listingReports.email, email));
    };
    expect(await keptAfter(0)).toBe(1);
    expect(await subjectsTo(email)).toContain("Ihre Meldung: Das Inserat gibt es nicht mehr");
    expect([await keptAfter(reportsKeptDays - 1), await keptAfter(2)]).toEqual([1, 0]);
  });
});
