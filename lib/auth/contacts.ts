import { eq, type SQL } from "drizzle-orm";
import type { Language } from "@/lib/core/language";
import type { Database } from "@/lib/platform/database";
import { users } from "./tables";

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
