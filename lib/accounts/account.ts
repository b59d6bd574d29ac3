import { eq } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/lib/auth/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { languageInput, parseInput, type RawInput } from "@/lib/core/input";
import type { Database } from "@/lib/platform/database";

export type Account = typeof users.$inferSelect;

/** Whoever is signed in has read a code at this address, so bookings made with it are hers. */
export async function getAccount(
  { db }: { db: Database },
  { actor, lock = false }: { actor: Actor; lock?: boolean },
): Promise<Account> {
  const query = db
    .select()
    .from(users)
    .where(eq(users.id, userIdOf(actor)));
  const [account] = await (lock ? query.for("update") : query);
  if (!account) throw new AppError("forbidden", "signed_out");
  return account;
}

const choice = z.object({ language: languageInput });

export async function setMailLanguage(
  { db }: { db: Database },
  { actor, ...input }: { actor: Actor } & RawInput<typeof choice>,
): Promise<void> {
  const id = userIdOf(actor);
  await db.update(users).set(parseInput(choice, input)).where(eq(users.id, id));
}
