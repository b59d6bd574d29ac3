import { and, eq, gt, inArray, isNull, or, type SQL } from "drizzle-orm";
import { bookings, disputes, payments, refunds, supportCases } from "@/lib/bookings/tables";
import type { Actor } from "@/lib/core/actor";
import { readBalances } from "@/lib/ledger/read-balances";
import type { Platform } from "@/lib/platform/context";
import { getAccount } from "./get-account";

export interface Blocker {
  kind: "hosted_bookings" | "own_bookings" | "owed_to_her" | "owed_by_her" | "refunds" | "cases";
  /** How many, or for money how many cents. */
  count: number;
}

/** What must be settled before an account can go, because someone would otherwise lose a space or money. */
export async function deletionBlockers(
  context: Pick<Platform, "db" | "clock">,
  actor: Actor,
): Promise<Blocker[]> {
  return blockersOf(context, await getAccount(context, actor));
}

/** Without the `id` of an account, only what concerns her as a guest. */
export async function blockersOf(
  { db, clock }: Pick<Platform, "db" | "clock">,
  { id = "", email }: { id?: string; email: string },
): Promise<Blocker[]> {
  const [hosted, own] = [eq(bookings.ownerId, id), eq(bookings.email, email)];
  const count = (...conditions: (SQL | undefined)[]) => db.$count(bookings, and(...conditions));
  const having = (
    table: typeof payments | typeof refunds | typeof disputes | typeof supportCases,
    state: SQL,
  ) => inArray(bookings.id, db.select({ id: table.bookingId }).from(table).where(state));
  const isAhead = or(
    and(eq(bookings.status, "confirmed"), gt(bookings.endsAt, clock.now())),
    having(payments, inArray(payments.status, ["open", "processing", "lapsed"])),
  );
  const isContested = or(
    having(supportCases, isNull(supportCases.closedAt)),
    having(disputes, eq(disputes.status, "open")),
  );
  const { owed_to_owners: owed } = await readBalances(db, { ownerId: id });

  const blockers: Blocker[] = [
    { kind: "hosted_bookings", count: await count(hosted, isAhead) },
    { kind: "own_bookings", count: await count(own, isAhead) },
    { kind: "owed_to_her", count: owed },
    { kind: "owed_by_her", count: -owed },
    {
      kind: "refunds",
      count: await count(own, having(refunds, inArray(refunds.status, ["queued", "pending", "failed"]))),
    },
    { kind: "cases", count: await count(or(hosted, own), isContested) },
  ];
  return blockers.filter((blocker) => blocker.count > 0);
}
