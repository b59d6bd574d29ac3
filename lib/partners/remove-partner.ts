import { eq } from "drizzle-orm";
import type { Platform } from "@/lib/platform/context";
import { findPartner } from "./find-partner";
import { partners } from "./tables";

/** Its tokens go with it. Listings that were imported from it stay. */
export async function removePartner(context: Pick<Platform, "db">, name: string): Promise<void> {
  const { id } = await findPartner(context, name);
  await context.db.delete(partners).where(eq(partners.id, id));
}
