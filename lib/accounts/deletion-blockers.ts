import { and, eq, gt, inArray, isNull, not, or, type SQL, sql } from "drizzle-orm";
import { supportCases } from "@/lib/bookings/cases/tables";
import { plans } from "@/lib/bookings/monthly/tables";
import { overstays } from "@/lib/bookings/overstay/tables";
import { bookings, isRecurringBooking, lastsUntil } from "@/lib/bookings/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import type { Cents } from "@/lib/core/money";
import { totalOf } from "@/lib/core/money";
import { readBalances } from "@/lib/payments/ledger";
import { disputes, payments, refunds } from "@/lib/payments/tables";
import { findAccount } from "@/lib/payouts/payout-account";
import { readPosition } from "@/lib/payouts/read-position";
import { releaseOf } from "@/lib/payouts/schedule";
import type { Store } from "@/lib/platform/context";
import { arePayoutsHeld } from "@/lib/tax/payout-hold";
import { getAccount } from "./account";

export interface Blocker {
  kind:
    | "owner_bookings"
    | "owner_monthly"
    | "own_bookings"
    | "own_monthly"
    | "month_owed"
    | "overstay"
    | "owed_to_her"
    | "tax_details"
    | "owed_later"
    | "owed_by_her"
    | "refunds"
    | "cases";
  /** How many, or for money how many cents. */
  count: number;
  /** When it ends by itself, where that is known. */
  until?: Date;
}

/** A monthly stay without a last day. It goes on even if `endsAt` has passed before a late renewal. */
export const stillRenews = sql`(${bookings.status} = 'confirmed' and ${isRecurringBooking}
  and ${bookings.stay} ? 'monthly' and ${bookings.lastDay} is null)`;

/** What must be settled before an account can go, because someone would otherwise lose a space or money. */
export async function deletionBlockers(context: Store, { actor }: { actor: Actor }): Promise<Blocker[]> {
  return blockersOf(context, await getAccount(context, { actor }));
}

/** What she is paid when her account is deleted, if nothing blocks that. */
export async function readLastPayout({ db }: Store, { actor }: { actor: Actor }): Promise<Cents> {
  return Math.max(0, (await readBalances(db, { ownerId: userIdOf(actor) })).owed_to_owners);
}

/** Without the `id` of an account, only what concerns her as a driver. */
export async function blockersOf(
  { db, clock }: Store,
  { id = "", email }: { id?: string; email: string },
): Promise<Blocker[]> {
  const [onHerSpots, own] = [eq(bookings.ownerId, id), eq(bookings.email, email)];
  const count = (...conditions: (SQL | undefined)[]) => db.$count(bookings, and(...conditions));
  const idsIn = (
    table:
      | typeof payments
      | typeof refunds
      | typeof disputes
      | typeof supportCases
      | typeof plans
      | typeof overstays,
    state: SQL,
  ) => db.select({ id: table.bookingId }).from(table).where(state);
  const having = (...among: Parameters<typeof idsIn>) => inArray(bookings.id, idsIn(...among));
  const isComing = sql`(${eq(bookings.status, "confirmed")} and ${gt(lastsUntil, clock.now())})`;
  const isPaying = having(payments, inArray(payments.status, ["open", "processing", "lapsed"]));
  // Counted apart, so that each has an index.
  const countAhead = async (whose: SQL) =>
    (await count(whose, isComing)) + (await count(whose, isPaying, not(isComing)));
  const isContested = sql`${bookings.id} in (
    ${idsIn(supportCases, isNull(supportCases.closedAt))} union ${idsIn(disputes, eq(disputes.status, "open"))})`;
  const isUnsettled = sql`(${overstays.closedAt} is null or ${overstays.orderId} is not null)`;
  const { owed_to_owners: owed } = await readBalances(db, { ownerId: id });
  const canBePaid = (await findAccount(db, id))?.readiness === "ready";
  const { shares } = await readPosition({ db, clock }, id);
  const unreleased = shares.filter(({ endsAt }) => canBePaid && releaseOf(endsAt) > clock.now());
  const [ownerMonthly, ownMonthly] = [await count(onHerSpots, stillRenews), await count(own, stillRenews)];

  const blockers: Blocker[] = [
    { kind: "owner_monthly", count: ownerMonthly },
    { kind: "owner_bookings", count: (await countAhead(onHerSpots)) - ownerMonthly },
    { kind: "own_monthly", count: ownMonthly },
    { kind: "own_bookings", count: (await countAhead(own)) - ownMonthly },
    { kind: "month_owed", count: await count(own, having(plans, gt(plans.owed, 0))) },
    { kind: "overstay", count: await count(own, having(overstays, isUnsettled)) },
    { kind: "owed_to_her", count: canBePaid ? 0 : owed },
    { kind: "tax_details", count: (await arePayoutsHeld({ db, clock }, id)) ? owed : 0 },
    {
      kind: "owed_later",
      count: totalOf(unreleased),
      until: releaseOf(new Date(Math.max(0, ...unreleased.map(({ endsAt }) => endsAt.getTime())))),
    },
    { kind: "owed_by_her", count: -owed },
    {
      kind: "refunds",
      count: await count(own, having(refunds, inArray(refunds.status, ["queued", "pending", "failed"]))),
    },
    { kind: "cases", count: await count(or(onHerSpots, own), isContested) },
  ];
  return blockers.filter((blocker) => blocker.count > 0);
}
