import { sql } from "drizzle-orm";
import type { Platform } from "@/lib/platform/context";
import { OperatorError } from "@/lib/platform/operator-error";
import { type Partner, partners } from "./tables";

export function listPartners({ db }: Pick<Platform, "db">): Promise<Partner[]> {
  return db.select().from(partners).orderBy(sql`lower(${partners.name})`);
}

/** By the name that the operator gave it, in any case. */
export async function findPartner({ db }: Pick<Platform, "db">, name: string): Promise<Partner> {
  const [partner] = await db
    .select()
    .from(partners)
    .where(sql`lower(${partners.name}) = lower(${name.trim()})`);
  if (!partner) throw new OperatorError(`No partner is named ${name}. See: oprit partners list`);
  return partner;
}
