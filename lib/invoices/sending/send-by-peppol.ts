import { and, eq, gt, inArray, isNull, lte, or } from "drizzle-orm";
import { dayMs } from "@/lib/core/brussels-time";
import { type AccessPoint, type Envelope, NotSent, type Outcome } from "@/lib/peppol/access-point";
import { raiseAlert, resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import { type Database, takeTurn } from "@/lib/platform/database";
import { enqueue } from "@/lib/platform/queue";
import type { PeppolProblem } from "@/lib/platform/tables";
import { documentFile } from "../files/document-file";
import type { DocumentRow } from "../tables";
import {
  listDeliveries,
  patienceMs,
  peppolJob,
  peppolNumberOf,
  queueForBundle,
  releaseMail,
  updateDelivery,
} from "./deliveries";
import { verificationMailJob } from "./mail-documents";
import { type Delivery, deliveries } from "./tables";

/** Sends what waits of a bundle in the order of issue, and then lets its mail go. An outage makes it throw. */
export async function sendByPeppol(
  context: Store & { peppol?: AccessPoint },
  { bundle }: { bundle: string },
): Promise<void> {
  const { db, peppol } = context;
  const waiting = await listDeliveries(db, eq(deliveries.bundle, bundle), eq(deliveries.peppol, "waiting"));
  // A recipient that cannot be reached holds up only her own documents.
  const failures = new Map<string, unknown>();
  for (const { document } of waiting) {
    const recipient = peppolNumberOf(document);
    if (!peppol || !recipient) await record(context, document, { peppol: "off", problem: null, said: null });
    else if (!failures.has(recipient))
      await sendOne(context, peppol, document, recipient).catch((error) => failures.set(recipient, error));
  }
  await releaseMail(context, { bundle });
  if (failures.size > 0) throw [...failures.values()][0];
}

async function sendOne(store: Store, peppol: AccessPoint, document: DocumentRow, recipient: string) {
  const { kind, number, content } = document;
  const envelope = { sender: content.seller, recipient, kind, number };
  const outcome = (await peppol.findSent(envelope)) ?? (await sendOnce(store, peppol, document, envelope));
  if (!outcome) return;
  if ("sentAs" in outcome) {
    const sent = { peppol: "sent", peppolAt: store.clock.now(), problem: null, said: null } as const;
    return record(store, document, { ...sent, ...outcome, sendingSince: null });
  }
  const { refused, said = null } = outcome;
  await updateDelivery(store.db, document, { sendingSince: null });
  if (refused === "unverified_sender") await inviteSeller(store, peppol, document);
  await record(store, document, { peppol: "failed", problem: `peppol_${refused}`, said });
}

/** By then the access point has finished a request whose reply was lost, and `findSent` tells the truth. */
const settleMs = 5 * 60_000;

/** Notes the try first, so that neither a second worker nor a retry after a kill sends while it may be under way. */
async function sendOnce(
  { db, clock }: Store,
  peppol: AccessPoint,
  document: DocumentRow,
  envelope: Envelope,
): Promise<Outcome | undefined> {
  const ubl = (await documentFile(document, "ubl")).content.toString();
  const { documentId, sendingSince } = deliveries;
  const isWaiting = and(eq(documentId, document.id), eq(deliveries.peppol, "waiting"));
  const [claimed] = await db
    .update(deliveries)
    .set({ sendingSince: clock.now() })
    .where(and(isWaiting, or(isNull(sendingSince), lte(sendingSince, new Date(+clock.now() - settleMs)))))
    .returning({ documentId });
  if (!claimed) {
    if (await db.$count(deliveries, isWaiting))
      throw new Error(`An earlier try to send ${document.number} may still be under way.`);
    return undefined;
  }
  try {
    return await peppol.send(envelope, ubl);
  } catch (error) {
    if (error instanceof NotSent) await updateDelivery(db, document, { sendingSince: null });
    throw error;
  }
}

/** How long a failure that can heal is tried again each night, and how often a seller is asked to verify. */
const healingMs = 30 * dayMs;

async function inviteSeller({ db, clock }: Store, peppol: AccessPoint, document: DocumentRow): Promise<void> {
  const alertKey = causeOf(document, "peppol_unverified_sender");
  const since = new Date(+clock.now() - healingMs);
  const wasAsked = (within: Database) =>
    within.$count(deliveries, and(eq(deliveries.alertKey, alertKey), gt(deliveries.invitedAt, since)));
  if (await wasAsked(db)) return;
  const url = await peppol.verificationUrl(document.content.seller);
  await db.transaction(async (tx) => {
    await takeTurn(tx, "peppol-alert", "");
    if (await wasAsked(tx)) return;
    await updateDelivery(tx, document, { invitedAt: clock.now(), alertKey });
    await enqueue(tx, verificationMailJob, { documentId: document.id, provider: peppol.name, url });
  });
}

/** What finance must mend. A hundred documents of one unverified seller are one problem. */
function causeOf(document: DocumentRow, problem: PeppolProblem): string {
  const subjects = {
    peppol_unknown_recipient: peppolNumberOf(document),
    peppol_unverified_sender: document.issuer,
    peppol_refused: document.bookingId ?? document.issuer,
    peppol_delayed: "all",
  };
  return `${problem}:${subjects[problem]}`;
}

/** Stores what became of a waiting delivery. A new problem alerts finance, and the last one to leave it ends it. */
function record({ db, clock }: Store, document: DocumentRow, result: Partial<Delivery>): Promise<void> {
  return db.transaction(async (tx) => {
    const store = { db: tx, clock };
    await takeTurn(tx, "peppol-alert", "");
    const [before] = await tx.select().from(deliveries).where(eq(deliveries.documentId, document.id));
    if (!before || before.peppol === "sent" || (before.peppol !== "waiting" && !result.sentAs)) return;
    const { problem } = result;
    const alertKey = problem ? causeOf(document, problem) : null;
    await updateDelivery(tx, document, { ...result, alertKey });
    if (problem === before.problem) return;

    if (problem && alertKey) {
      const details = { amount: document.total, document: document.number };
      await raiseAlert(store, { kind: problem, key: alertKey, bookingId: document.bookingId, details });
    }
    if (!before.problem) return;
    const ended = causeOf(document, before.problem);
    if (!(await tx.$count(deliveries, eq(deliveries.alertKey, ended))))
      await resolveAlert(store, before.problem, ended);
  });
}

/** After a day without Peppol the buyer gets her mail and finance an alert. Peppol is still tried. */
export async function sweepLateDeliveries(store: Store): Promise<void> {
  const late = await listDeliveries(
    store.db,
    eq(deliveries.peppol, "waiting"),
    lte(deliveries.queuedAt, new Date(+store.clock.now() - patienceMs)),
    or(isNull(deliveries.problem), eq(deliveries.mail, "held")),
  );
  for (const { document, delivery } of late) {
    await record(store, document, { problem: "peppol_delayed" });
    await releaseMail(store, delivery);
  }
}

/** A seller may have verified her business since, and a recipient may have joined. Neither is mailed again. */
export function retryRefusedDeliveries({ db, clock }: Store): Promise<void> {
  return db.transaction(async (tx) => {
    const retried = await tx
      .update(deliveries)
      .set({ peppol: "waiting" })
      .where(
        and(
          eq(deliveries.peppol, "failed"),
          inArray(deliveries.problem, ["peppol_unknown_recipient", "peppol_unverified_sender"]),
          gt(deliveries.queuedAt, new Date(+clock.now() - healingMs)),
        ),
      )
      .returning({ bundle: deliveries.bundle });
    for (const bundle of new Set(retried.map((each) => each.bundle)))
      await queueForBundle(tx, peppolJob, bundle);
  });
}
