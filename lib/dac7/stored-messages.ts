import { createHash } from "node:crypto";
import { and, count, desc, eq, gt, inArray, isNotNull, isNull, lt, or } from "drizzle-orm";
import { dayMs } from "@/lib/core/brussels-time";
import { keptYears } from "@/lib/invoices/issue-document";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { yearAt } from "./calendar";
import { ownerIdOf, sequenceOf } from "./references";
import { dac7Messages, dac7Parts, dac7Places, dac7Statements, dac7Steps } from "./tables";
import { docTypes, readHead, readRecord } from "./xml";

const partsAtOnce = 200;

/** Keeps a file as it is, so that it can be recorded as filed however the data changes meanwhile. */
export async function storeMessage(db: Database, parts: AsyncIterable<string>): Promise<void> {
  const fingerprint = createHash("sha256");
  const batch: (typeof dac7Parts.$inferInsert)[] = [];
  const flush = () => db.insert(dac7Parts).values(batch.splice(0)).onConflictDoNothing();
  let [messageId, position] = ["", 0];
  for await (const xml of parts) {
    if (position === 0) {
      const head = readHead(xml);
      messageId = head.id;
      await db
        .insert(dac7Messages)
        .values({ ...head, sequence: sequenceOf(messageId) })
        .onConflictDoNothing();
    }
    if (batch.length === partsAtOnce) await flush();
    const record = position > 0 ? readRecord(xml) : undefined;
    const ownerId = record && ownerIdOf(messageId, record.id);
    batch.push({ messageId, position: position++, ownerId, docType: record?.type, xml });
    fingerprint.update(xml);
  }
  await flush();
  await db
    .update(dac7Messages)
    .set({ sha256: fingerprint.digest("hex") })
    .where(eq(dac7Messages.id, messageId));
}

export async function* eachPart(db: Database, messageId: string) {
  for (let after: number | undefined = -1; after !== undefined; ) {
    const batch: (typeof dac7Parts.$inferSelect)[] = await db
      .select()
      .from(dac7Parts)
      .where(and(eq(dac7Parts.messageId, messageId), gt(dac7Parts.position, after)))
      .orderBy(dac7Parts.position)
      .limit(partsAtOnce);
    yield* batch;
    after = batch.at(-1)?.position;
  }
}

const isWhole = isNotNull(dac7Messages.sha256);

export async function findMessage(db: Database, year: number, id: string) {
  const [message] = await db
    .select()
    .from(dac7Messages)
    .where(and(eq(dac7Messages.id, id), eq(dac7Messages.year, year), isWhole));
  return message;
}

/** The year's last filed message, with the operator's record as the tax office now has it. */
export async function findLastFiled(db: Database, year: number) {
  const [last] = await db
    .select({ message: dac7Messages, head: dac7Parts.xml })
    .from(dac7Messages)
    .innerJoin(dac7Parts, and(eq(dac7Parts.messageId, dac7Messages.id), eq(dac7Parts.position, 0)))
    .where(and(eq(dac7Messages.year, year), isNotNull(dac7Messages.filedAt)))
    .orderBy(desc(dac7Messages.sequence))
    .limit(1);
  const operator = last && readRecord(last.head);
  return operator && { ...last.message, operator };
}

/** How many owners each of these messages adds, changes and withdraws. */
export async function countRecords(db: Database, messageIds: string[]) {
  const { messageId, docType } = dac7Parts;
  const rows = await db
    .select({ messageId, docType, owners: count() })
    .from(dac7Parts)
    .where(inArray(messageId, messageIds))
    .groupBy(messageId, docType);
  return (id: string) => {
    const of = (type: string) =>
      rows.find((row) => row.messageId === id && row.docType === type)?.owners ?? 0;
    return { added: of(docTypes.added), changed: of(docTypes.changed), withdrawn: of(docTypes.withdrawn) };
  };
}

const downloadsListed = 20;

/** All that was filed for the year, and the latest downloads that were not. Newest first. */
export async function listMessages(db: Database, year: number) {
  const list = (isFiled: boolean) =>
    db
      .select()
      .from(dac7Messages)
      .where(and(eq(dac7Messages.year, year), isWhole, (isFiled ? isNotNull : isNull)(dac7Messages.filedAt)))
      .orderBy(desc(dac7Messages.sequence), desc(dac7Messages.writtenAt));
  const messages = [...(await list(false).limit(downloadsListed)), ...(await list(true))];
  const countsOf = await countRecords(
    db,
    messages.map(({ id }) => id),
  );
  return messages.map((message) => ({ ...message, ...countsOf(message.id) }));
}

const downloadKeptDays = 90;

export async function eraseOldReports({ db, clock }: Store): Promise<void> {
  const firstKept = yearAt(clock.now()) - keptYears;
  const forgotten = new Date(clock.now().getTime() - downloadKeptDays * dayMs);
  await db
    .delete(dac7Messages)
    .where(
      or(
        lt(dac7Messages.year, firstKept),
        and(isNull(dac7Messages.filedAt), lt(dac7Messages.writtenAt, forgotten)),
      ),
    );
  for (const table of [dac7Places, dac7Statements, dac7Steps])
    await db.delete(table).where(lt(table.year, firstKept));
}
