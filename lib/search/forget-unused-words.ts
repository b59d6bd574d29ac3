import { sql } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";

/** Keyword search keeps every word that a listing has used, and one of them may be a name. */
export async function eraseUnusedWords(db: Database): Promise<void> {
  await db.execute(
    sql`delete from spot_words where not exists (select from spot_texts where words @> array[word])`,
  );
}
