import type { SQL } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import type { Database } from "@/lib/platform/database";

export async function userContact(db: Database, which: SQL) {
  const [user] = await db.select({ email: users.email, language: users.language }).from(users).where(which);
  return user;
}
