import { randomUUID } from "node:crypto";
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
