import type { Database } from "@/lib/platform/database";
import { type TaxProfile, taxProfiles } from "./tables";

/** Creates the profile if she has none. What is `undefined` stays. */
export async function saveProfile(
  db: Database,
  ownerId: string,
  changes: Partial<TaxProfile>,
): Promise<TaxProfile> {
  const values = { ...changes, ownerId };
  const [profile] = await db
    .insert(taxProfiles)
    .values(values)
    .onConflictDoUpdate({ target: taxProfiles.ownerId, set: values })
    .returning();
  if (!profile) throw new Error("The tax profile was not stored");
  return profile;
}

/** The first word is taken for the first name, because Belgian surnames often have several. */
export function splitName(name: string): Pick<TaxProfile, "firstName" | "lastName"> {
  const [first, ...rest] = name.split(" ").filter(Boolean);
  return rest.length > 0
    ? { firstName: first ?? null, lastName: rest.join(" ") }
    : { firstName: null, lastName: first ?? null };
}
