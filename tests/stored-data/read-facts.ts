import { createHash } from "node:crypto";
import { identifyBearer } from "@/lib/auth/assistants/tokens";
import { actorOf, identify } from "@/lib/auth/sessions";
import { users } from "@/lib/auth/tables";
import { getBooking } from "@/lib/bookings/get-booking";
import { viewMessagePhoto, viewThread } from "@/lib/bookings/messages/view-thread";
import { viewOverstays } from "@/lib/bookings/overstay/view-overstay";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { bookings } from "@/lib/bookings/tables";
import { listInvoices } from "@/lib/invoices/booking-documents";
import { readPhoto } from "@/lib/listings/photos/serve-photos";
import { addressOf } from "@/lib/owners/linked-calendars/own-calendars";
import { linkedCalendars } from "@/lib/owners/linked-calendars/tables";
import { listOwnListings } from "@/lib/owners/listing/list-own-listings";
import { listPartners } from "@/lib/partners/manage-partners";
import { readCredentials } from "@/lib/partners/tokens";
import { readBalances } from "@/lib/payments/ledger";
import { viewEarnings } from "@/lib/payouts/earnings/view-earnings";
import { locateAddress } from "@/lib/places/locate-address";
import { getSpot } from "@/lib/search/get-spot";
import { searchSpots } from "@/lib/search/search-spots";
import { listAudit } from "@/lib/staff/audit-log";
import { listDrafts, viewDraft } from "@/lib/staff/drafts/read-drafts";
import { downloadDac7, viewDac7 } from "@/lib/staff/finance/dac7-report";
import { listDocuments } from "@/lib/staff/finance/documents";
import { viewOwnerFile } from "@/lib/staff/finance/owner-files";
import { readVatReport } from "@/lib/staff/finance/periods/vat-figures";
import { readFigures } from "@/lib/staff/finance/read-figures";
import { viewBooking } from "@/lib/staff/support/view-booking";
import { listSuspended } from "@/lib/staff/support/view-listing";
import { textOf } from "../dac7/support";
import { exportAccount, getFeed } from "../support/streamed";
import { withOperator } from "./keep-books";

const actor = { kind: "operator" };

/**
 * Opens everything through the use cases, and gives the facts that no release may change: amounts,
 * days, states and ids, and no wording. The tables only say which bookings and users to ask for.
 */
export async function readFacts(context, keys) {
  const { entries } = await listAudit(context, { actor });
  const { months } = await readFigures(context, { actor });
  const search = { destination: "Feestzaal De Vlasbloem", from: "tomorrow", keywords: "garage" };
  const { spots } = await searchSpots(context, search);
  const facts = {
    bookings: await each(context, bookings, bookings.reference, readBooking),
    users: await each(context, users, users.email, readUser),
    balances: await readBalances(context.db),
    months: months.map(({ revenue, paidOut }) => `${revenue} in, ${paidOut} out`),
    audit: entries.map(({ action, subjects }) => `${action} ${subjects}`),
    suspended: (await listSuspended(context, { actor })).map(({ id }) => id),
    found: spots.map(({ id, price, available_spaces }) => `${id} ${price.total} ×${available_spaces}`),
    house: await locateAddress(context, {
      street: "Vlasrootlaan",
      houseNumber: "41",
      postcode: "9000",
      city: "Gent",
    }),
    photos: await readPhotos(context, keys.spotId),
    accessCode: (await revealAccessCode(context, { pass: keys.passWithCode })).code,
    feedEvents: (await getFeed(context, { file: keys.feed })).match(/BEGIN:VEVENT/g).length,
    signedIn: (await identify(context, new Headers({ cookie: keys.cookie }))).userId,
    assistants: await Promise.all(keys.tokens.map((token) => readAssistant(context, token))),
    partners: await Promise.all(
      (await listPartners(context)).map((partner) => readPartner(context, partner)),
    ),
    overstay: keys.overstayed && (await readOverstay(context, keys.overstayed)),
    calendars: await each(context, linkedCalendars, linkedCalendars.id, addressOf),
    tax: keys.books && (await readTax(withOperator(context), keys.books)),
  };
  return JSON.parse(JSON.stringify(facts));
}

async function each(context, table, name, read) {
  const found = {};
  for (const { row, key } of await context.db.select({ row: table, key: name }).from(table).orderBy(name))
    found[key] = await read(context, row);
  return found;
}

async function readBooking(context, { id, token, pass, reference, confirmedAt }) {
  const { status, from, to, total } = await getBooking(context, { key: token });
  const { refunds, cases, review, timeline } = await viewBooking(context, { actor, reference });
  const summary = `${status} from ${from} to ${to} at ${total}`;
  if (!confirmedAt) return { summary };
  const { plate, email, place } = await viewPass(context, { pass });
  const { payments } = await getReceipt(context, { pass });
  const { stripe, owed_to_owners, commission } = await readBalances(context.db, { bookingId: id });
  return {
    summary: `${summary}, ${plate} of ${email} in ${place.postcode}`,
    money: [
      ...payments.map(({ amount }) => `paid ${amount}`),
      ...refunds.map(({ amount, status }) => `refund ${amount} ${status}`),
      `ledger ${stripe} ${owed_to_owners} ${commission}`,
    ].join(", "),
    rest: `${timeline.length} events, ${cases.length} cases, rated ${review?.rating ?? "not"}`,
  };
}

async function readOverstay(context, pass) {
  const { overstays } = await viewOverstays(context, { pass, language: "en" });
  const [{ id, text }] = (await viewThread(context, { pass })).messages;
  const photo = await viewMessagePhoto(context, { pass, message_id: id });
  return [overstays.map(({ state }) => state), text, createHash("sha256").update(photo).digest("hex")];
}

async function readTax(context, { pass, ownerId, month, year, messageId }) {
  const { invoices } = await listInvoices(context, { pass });
  const { documents } = await listDocuments(context, { actor });
  const { grids, dueInLedger, progress } = await readVatReport(context, { actor, period: month });
  const { profile, properties } = await viewOwnerFile(context, { actor, owner_id: ownerId });
  const { summary } = await viewDac7(context, { actor, year });
  const { content } = await downloadDac7(context, { actor, year, message_id: messageId });
  return {
    invoices: invoices.map(({ kind, number, total, vat }) => `${kind} ${number} of ${total} with ${vat}`),
    documents: documents.map(({ issuer, number, total, state }) => `${issuer} ${number} ${total} ${state}`),
    closed: { until: progress.lastClosed, grids, dueInLedger },
    owner: [profile.status, profile.enterpriseNumber, profile.taxNumber, profile.birthDate],
    landRegister: properties.map(({ landRegisterNumber }) => landRegisterNumber),
    // A release that words a record otherwise would call for a correction of every filed owner.
    dac7: { reported: summary.reported, pending: summary.pending, needsCorrection: summary.needsCorrection },
    filed: createHash("sha256")
      .update(await textOf(content))
      .digest("hex"),
  };
}

async function readUser(context, { id }) {
  const user = await actorOf(context, id);
  const { account } = await exportAccount(context, { actor: user });
  const { listings } = await listOwnListings(context, { actor: user });
  const earnings = await viewEarnings(context, { actor: user });
  const states = listings.map(({ status }) => status).sort();
  const counts = [...new Set(states)].map(
    (one) => `${states.filter((state) => state === one).length} ${one}`,
  );
  return [...account.roles.sort(), ...counts, `payouts ${earnings.account}`].join(", ");
}

async function readAssistant(context, token) {
  const { actor, assistant } = await identifyBearer(context, token, "support");
  const [{ id }] = await listDrafts(context, { actor });
  const { status, action, proposal } = await viewDraft(context, { actor, draft_id: id });
  return `${assistant} of ${actor.userId} sees ${status} ${action}, changed: ${proposal.hasChanged}`;
}

async function readPartner(context, { id, name, mapping }) {
  const { tokens } = await readCredentials(context, id);
  return `${name} by ${mapping.search.tool}, with ${tokens.token_type}`;
}

async function readPhotos(context, spot_id) {
  const { photos } = await getSpot(context, { spot_id });
  const addresses = [...new Set(JSON.stringify(photos).match(/\w+\/\d+\.webp/g))];
  return Promise.all(
    addresses.map(async (address) => {
      const [key, file] = address.split("/");
      return createHash("sha256")
        .update(await readPhoto(context, { key, file }))
        .digest("hex");
    }),
  );
}
