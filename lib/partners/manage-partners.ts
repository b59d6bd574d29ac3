import { eq, sql } from "drizzle-orm";
import { z } from "zod";
import { languages } from "@/lib/core/language";
import type { Platform } from "@/lib/platform/context";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { OperatorError } from "@/lib/platform/operator-error";
import { allowedNetwork } from "./guarded-fetch";
import { mappingSchema } from "./mapping";
import { type Partner, partners } from "./tables";

const inputSchema = z.object({
  name: z
    .string()
    .trim()
    .regex(
      /^[\p{L}\p{N}][\p{L}\p{N} .&'_-]{0,39}$/u,
      "Give up to 40 letters, digits, spaces, dots or dashes",
    ),
  url: z
    .string()
    .refine(
      (url) => URL.canParse(url) && allowedNetwork(new URL(url), url),
      "Give a public https:// address without a password, or one on loopback",
    ),
  mapping: mappingSchema.optional(),
  legacy: z.boolean().optional(),
});

const opritPaths = new RegExp(`^(/mcp(/catalog)?|/(${languages.join("|")}))?/?$`);

/** Without a mapping, the partner is another Oprit. It is not contacted yet. */
export async function addPartner(
  { db, clock }: Pick<Platform, "db" | "clock">,
  input: { name: string; url: string; mapping?: unknown; legacy?: boolean },
): Promise<Partner> {
  const { data, error } = inputSchema.safeParse(input);
  if (error) throw new OperatorError(z.prettifyError(error));
  const given = new URL(data.url);
  if (!data.mapping && !opritPaths.test(given.pathname))
    throw new OperatorError(
      "Another Oprit is at its site's address, /mcp or /mcp/catalog. For any other partner, add --mapping FILE.",
    );

  const url = data.mapping ? given.href : new URL("/mcp", given).href;
  const [partner] = await db
    .insert(partners)
    .values({ ...data, id: randomId(8), url, createdAt: clock.now() })
    .onConflictDoNothing()
    .returning();
  if (!partner) throw new OperatorError(`There already is a partner named ${data.name}. Remove it first.`);
  return partner;
}

/** Its tokens go with it. Listings that were imported from it stay. */
export async function removePartner(context: Pick<Platform, "db">, name: string): Promise<void> {
  const { id } = await findPartner(context, name);
  await context.db.delete(partners).where(eq(partners.id, id));
}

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
