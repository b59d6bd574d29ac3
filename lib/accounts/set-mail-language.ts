import { eq } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/lib/auth/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { languageInput, parseInput, type RawInput } from "@/lib/core/input";
import type { Database } from "@/lib/platform/database";

const choice = z.object({ language: languageInput });

export async function setMailLanguage(
  { db }: { db: Database },
  actor: Actor,
  input: RawInput<typeof choice>,
): Promise<void> {
  const id = userIdOf(actor);
  await db.update(users).set(parseInput(choice, input)).where(eq(users.id, id));
}
