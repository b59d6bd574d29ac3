import { eq, sql } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import type { Actor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { emailInput } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { toDecimal } from "@/lib/core/money";
import { keepPlaces } from "@/lib/dac7/places";
import { discardPhotos } from "@/lib/listings/photos/store-photo";
import { spots } from "@/lib/listings/tables";
import { discardRemovedPhotos } from "@/lib/owners/listing/change-photos";
import { listingDrafts, removedPhotos } from "@/lib/owners/tables";
import type { PaymentContext } from "@/lib/payments/context";
import { payOffOwner } from "@/lib/payouts/pay-owner";
import type { Store } from "@/lib/platform/context";
import { getAccount } from "./account";
import { deletionBlockers, readLastPayout } from "./deletion-blockers";
import { eraseDriverOnBookings, eraseOwnerOnBookings } from "./erase-person";
import { closeTaxProfile } from "./tax-records";

/**
 * Pays out what she is owed, and then deletes all but the money records and what the tax office may ask for.
 * `email` is her address, typed to confirm.
 */
export async function deleteAccount(
  context: PaymentContext,
  { actor, ...input }: { actor: Actor; email?: unknown },
): Promise<{ paidOut: Cents }> {
  const { db, clock, log } = context;
  const { id, email } = await getAccount(context, { actor });
  if (emailInput.safeParse(input.email).data !== email)
    throw new AppError("invalid_input", "account_confirm", { field: "email" });
  await requireNoBlockers(context, actor);
  const paidOut = await readLastPayout(context, { actor });
  if (paidOut > 0)
    await payOffOwner(context, id).catch((err) => log.error({ err }, "A leaving owner could not be paid"));

  await db.transaction(async (tx) => {
    const store = { db: tx, clock };
    const account = await getAccount(store, { actor, lock: true });
    // Taking a space locks its spot, so from here on no booking can slip in.
    await tx.execute(sql`select from ${spots} where ${eq(spots.ownerId, id)} for update`);
    await requireNoBlockers(store, actor);
    const unpaid = await readLastPayout(store, { actor });
    if (unpaid > 0)
      throw new AppError("service_unavailable", "last_payout", { params: { amount: toDecimal(unpaid) } });

    await eraseDriverOnBookings(tx, email);
    await keepPlaces(store, id);
    await eraseOwnerOnBookings(tx, id);
    await closeTaxProfile(store, account);
    for (const table of [spots, listingDrafts]) {
      const deleted = await tx
        .delete(table)
        .where(eq(table.ownerId, id))
        .returning({ keys: table.photoKeys });
      await discardPhotos(
        tx,
        deleted.flatMap(({ keys }) => keys),
      );
    }
    await discardRemovedPhotos(tx, eq(removedPhotos.ownerId, id));
    // Her sessions, her roles and whatever else refers to her go with the row.
    await tx.delete(users).where(eq(users.id, id));
  });
  return { paidOut };
}

async function requireNoBlockers(store: Store, actor: Actor): Promise<void> {
  if ((await deletionBlockers(store, { actor })).length > 0)
    throw new AppError("invalid_input", "account_blocked");
}
