import { randomUUID } from "node:crypto";
import { eq, type SQL } from "drizzle-orm";
import type { Language } from "@/lib/core/language";
import type { Database } from "@/lib/platform/database";
import { users } from "./tables";

/** The id of the user with this address, who is created if new. */
export async function ensureUser({ db }: { db: Database }, address: string): Promise<string> {
  const email = address.trim().toLowerCase();
  const [user] = await db
    .insert(users)
    .values({ id: randomUUID(), email })
    .onConflictDoUpdate({ target: users.email, set: { email } })
    .returning({ id: users.id });
  if (!user) throw new Error("The user was neither found nor created");
  return user.id;
}

export async function userContact(db: Database, which: SQL) {
  const [user] = await db.select({ email: users.email, language: users.language }).from(users).where(which);
  return user;
}

export async function ownerContact(
  db: Database,
  { ownerId, place }: { ownerId: string; place: { postcode: string } },
) {
  const owner = await userContact(db, eq(users.id, ownerId));
  return owner && { email: owner.email, language: owner.language ?? languageAround(place.postcode) };
}

/** For an owner who was imported and never chose a language: the one most spoken at her spot. */
function languageAround(postcode: string): Language {
  const code = Number(postcode);
  if (code < 1500) return "fr";
  if (code < 4000 || code >= 8000) return "nl";
  return code >= 4700 && code < 4800 ? "de" : "fr";
}
