import { and, eq, type SQL } from "drizzle-orm";
import { z } from "zod";
import { dayMs } from "@/lib/core/brussels-time";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { type DocumentRow, documents } from "../tables";
import { type Delivery, deliveries } from "./tables";

const bundleInput = z.object({ bundle: z.uuid() });

export const peppolJob = defineJob("send-by-peppol", bundleInput);
export const releaseMailJob = defineJob("release-document-mail", bundleInput);
export const documentMailJob = defineJob("mail-documents", z.object({ documentIds: z.array(z.uuid()) }));

/**
 * Sends a document on its way, in the transaction that issues it. Called again, it mails it again, and tries
 * Peppol again unless it has gone that way.
 */
export async function queueDelivery({ db, clock }: Store, document: DocumentRow): Promise<void> {
  const bundle = document.bookingId ?? document.id;
  const fresh = { queuedAt: clock.now(), mail: "held" } as const;
  const [delivery] = await db
    .insert(deliveries)
    .values({ documentId: document.id, bundle, ...fresh })
    .onConflictDoUpdate({ target: deliveries.documentId, set: fresh })
    .returning();
  const isByPeppol = peppolNumberOf(document) && delivery?.peppol !== "sent";
  if (isByPeppol) await updateDelivery(db, document, { peppol: "waiting" });
  await queueForBundle(db, isByPeppol ? peppolJob : releaseMailJob, bundle);
}

/** The enterprise number of a buyer who must get her documents by Peppol. */
export const peppolNumberOf = ({ content: { buyer } }: Pick<DocumentRow, "content">) =>
  buyer.country === "BE" ? buyer.number : undefined;

export const queueForBundle = (db: Database, job: typeof peppolJob, bundle: string) =>
  enqueue(db, job, { bundle }, { key: `${job.name}:${bundle}` });

/** How long a mail waits for Peppol. */
export const patienceMs = dayMs;

/** Keeps a mail well under the size that mail servers take. */
const mostPerMail = 25;

/** Puts a bundle's held documents in one mail, once Peppol has answered for all, or has taken too long. */
export function releaseMail({ db, clock }: Store, { bundle }: { bundle: string }): Promise<void> {
  return db.transaction(async (tx) => {
    const held = await listDeliveries(tx, eq(deliveries.bundle, bundle), eq(deliveries.mail, "held")).for(
      "update",
      { of: deliveries },
    );
    const isOverdue = held.some(({ delivery }) => +clock.now() - +delivery.queuedAt >= patienceMs);
    if (!isOverdue && held.some(({ delivery }) => delivery.peppol === "waiting")) return;

    for (const { document } of held) await updateDelivery(tx, document, { mail: "queued" });
    const ids = held.map(({ document }) => document.id);
    while (ids.length > 0) await enqueue(tx, documentMailJob, { documentIds: ids.splice(0, mostPerMail) });
  });
}

export interface Parcel {
  document: DocumentRow;
  delivery: Delivery;
}

/** Oldest first. */
export const listDeliveries = (db: Database, ...conditions: (SQL | undefined)[]) =>
  db
    .select({ document: documents, delivery: deliveries })
    .from(deliveries)
    .innerJoin(documents, eq(documents.id, deliveries.documentId))
    .where(and(...conditions))
    .orderBy(documents.position);

export async function updateDelivery(db: Database, { id }: { id: string }, changes: Partial<Delivery>) {
  await db.update(deliveries).set(changes).where(eq(deliveries.documentId, id));
}
