import { and, desc, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { type DocumentRow, documents } from "@/lib/invoices/tables";
import type { Store } from "@/lib/platform/context";
import { pageOf } from "../page-of";

const pageSize = 20;

export const documentLists = ["sales", "commission"] as const;

/**
 * Newest first: the documents written in her name, or those for the commission that she paid. Without a `list`, an owner
 * who has only the latter, as every private one, gets those.
 */
export async function listOwnDocuments(
  { db }: Store,
  input: { actor: Actor; list?: unknown; page?: unknown },
) {
  const hers = eq(documents.ownerId, userIdOf(input.actor));
  const lists = {
    sales: and(hers, isNotNull(documents.bookingId)),
    commission: and(hers, isNotNull(documents.month)),
  };
  const list =
    z.enum(documentLists).safeParse(input.list).data ??
    ((await db.$count(documents, lists.sales)) > 0 ? "sales" : "commission");
  const which = lists[list];
  const { page, pages, limit, offset } = pageOf(input.page, await db.$count(documents, which), pageSize);
  const rows = await db
    .select()
    .from(documents)
    .where(which)
    .orderBy(desc(documents.position))
    .limit(limit)
    .offset(offset);
  return { list, page, pages, documents: rows };
}

/** Someone else's looks like one that does not exist. */
export async function findOwnDocument(
  { db }: Store,
  input: { actor: Actor; id: unknown },
): Promise<DocumentRow> {
  const hers = eq(documents.ownerId, userIdOf(input.actor));
  const { data: id } = z.uuid().safeParse(input.id);
  const [document] = id
    ? await db
        .select()
        .from(documents)
        .where(and(hers, eq(documents.id, id)))
    : [];
  if (!document) throw new AppError("not_found", "general");
  return document;
}
