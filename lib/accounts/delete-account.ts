import { eq, sql } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import type { Actor } from "@/lib/core/actor";
import { emailInput } from "@/lib/core/input";
import { Refusal } from "@/lib/core/refusal";
import { spots } from "@/lib/listings/tables";
import { listingDrafts } from "@/lib/owners/listing/tables";
import { discardPhotos } from "@/lib/photos/discard-photos";
import type { Platform } from "@/lib/platform/context";
import { forgetUnusedWords } from "@/lib/search/forget-unused-words";
import { deletionBlockers } from "./deletion-blockers";
import { forgetGuest, forgetHost } from "./forget-person";
import { getAccount } from "./get-account";

/** Deletes all but the money records, which lose her details. `email` is her address, typed to confirm. */
export async function deleteAccount(
  { db, clock }: Pick<Platform, "db" | "clock">,
  actor: Actor,
  input: { email?: unknown },
): Promise<void> {
  await db.transaction(async (tx) => {
    const { id, email } = await getAccount({ db: tx }, actor, { lock: true });
    if (emailInput.safeParse(input.email).data !== email)
      throw new Refusal("invalid_input", "account_confirm", { field: "email" });
    // Taking a space locks its spot, so from here on no booking can slip in.
    await tx.execute(sql`select from ${spots} where ${eq(spots.ownerId, id)} for update`);
    if ((await deletionBlockers({ db: tx, clock }, actor)).length > 0)
      throw new Refusal("invalid_input", "account_blocked");

    await forgetGuest(tx, email);
    await forgetHost(tx, id);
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
    await forgetUnusedWords(tx);
    // Her sessions, her roles and whatever else refers to her go with the row.
    await tx.delete(users).where(eq(users.id, id));
  });
}
