import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/lib/auth/tables";
import { userContact } from "@/lib/auth/users";
import { findById } from "@/lib/bookings/find-booking";
import type { Language } from "@/lib/core/language";
import { invoicesPath, pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { type Mail, type MailContext, offerMail, sendMail } from "@/lib/platform/mail";
import { defineJob } from "@/lib/platform/queue";
import { translator } from "@/lib/platform/translator";
import { findProfile } from "@/lib/tax/profile";
import { documentFile } from "../files/document-file";
import { type DocumentRow, documents } from "../tables";
import { listDeliveries, type Parcel } from "./deliveries";
import { deliveries } from "./tables";

/** One mail for documents of one bundle, to the address that their reader has now. */
export async function mailDocuments(
  context: Store & MailContext,
  { documentIds }: { documentIds: string[] },
): Promise<void> {
  const { db, clock, settings } = context;
  const isQueued = and(inArray(deliveries.documentId, documentIds), eq(deliveries.mail, "queued"));
  const [first, ...others] = await listDeliveries(db, isQueued);
  if (!first) return;
  const reader = await findReader(db, first.document);
  const isTaken =
    reader && (await offerMail(context, await compose([first, ...others], reader, settings.PUBLIC_URL)));
  await db
    .update(deliveries)
    .set(isTaken ? { mail: "sent", mailedAt: clock.now() } : { mail: "no_address" })
    .where(isQueued);
}

interface Reader {
  email: string;
  language: Language;
  /** The page with all her documents, if she can still open it. */
  path?: string;
}

/** Who gets a document's mail. An erased driver has no address, and an owner who left has her last one. */
export async function findReader(db: Database, document: DocumentRow): Promise<Reader | undefined> {
  if (!document.bookingId) return findOwner(db, document.ownerId, document.content.language);
  const { email, language, pass } = await findById(db, document.bookingId);
  return email ? { email, language, path: invoicesPath(language, pass) } : undefined;
}

async function findOwner(db: Database, ownerId: string, fallback: Language): Promise<Reader | undefined> {
  const user = await userContact(db, eq(users.id, ownerId));
  if (user) {
    const language = user.language ?? fallback;
    return {
      email: user.email,
      language,
      path: pagePath(language, "/owner/invoices", { list: "commission" }),
    };
  }
  const profile = await findProfile(db, ownerId);
  return profile?.lastEmail
    ? { email: profile.lastEmail, language: profile.lastLanguage ?? fallback }
    : undefined;
}

async function compose(parcels: [Parcel, ...Parcel[]], reader: Reader, site: string): Promise<Mail> {
  const { email, language, path } = reader;
  const t = translator(language);
  const [{ document: first }] = parcels;
  const nameOf = ({ kind, number }: DocumentRow) => `${t(`documents.kinds.${kind}`)} ${number}`;
  const heading = parcels.length > 1 ? t("documentMail.several", { count: parcels.length }) : nameOf(first);
  const wayOf = ({ delivery }: Parcel) => delivery.peppol ?? "off";
  const ways = [...new Set(parcels.map(wayOf))].map(
    (way) => [way, parcels.filter((parcel) => wayOf(parcel) === way)] as const,
  );
  const attachments: Mail["attachments"] = [];
  for (const { document, delivery } of parcels) {
    attachments.push(await documentFile(document, "pdf"));
    // Her books would take a second UBL for a second invoice.
    if (delivery.peppol !== "sent") attachments.push(await documentFile(document, "ubl"));
  }
  return {
    id: `documents:${parcels.map(({ document, delivery }) => `${document.id}@${+delivery.queuedAt}`)}`,
    to: email,
    language,
    subject: `${heading} · ${first.bookingId ? first.content.reference : first.content.about}`,
    heading,
    paragraphs: [
      ...ways.map(([way, those]) =>
        t(`documentMail.ways.${way}`, {
          numbers: listOf(those.map(({ document }) => document.number)),
          count: those.length,
          buyer: listOf(those.map(({ document }) => document.content.buyer.name)),
        }),
      ),
      // A document's first note says what it means for her money.
      ...new Set(parcels.flatMap(({ document }) => document.content.notes.slice(0, 1))),
    ],
    facts: parcels.map(({ document }) => ({
      label: nameOf(document),
      value: `${formatMoney(document.total, language)}\n${document.content.about}`,
    })),
    button: path ? { label: t("documentMail.button"), url: site + path } : undefined,
    attachments,
  };
}

const listOf = (names: string[]) => [...new Set(names)].join(", ");

export const verificationMailJob = defineJob(
  "mail-peppol-verification",
  z.object({ documentId: z.uuid(), provider: z.string(), url: z.string() }),
);

/** Asks the seller of a refused document to prove to the access point that the business is hers. */
export async function mailVerification(
  context: Store & MailContext,
  { documentId, provider, url }: z.output<typeof verificationMailJob.payload>,
): Promise<void> {
  const [document] = await context.db.select().from(documents).where(eq(documents.id, documentId));
  if (!document) return;
  const { seller, legalLanguage } = document.content;
  const reader = document.bookingId
    ? await findOwner(context.db, document.ownerId, legalLanguage)
    : { email: context.settings.OPERATOR_EMAIL, language: legalLanguage };
  if (!reader?.email) return;

  const t = translator(reader.language);
  const values = { provider, seller: seller.name, number: document.number };
  await sendMail(context, {
    id: `peppol-verification:${url}`,
    to: reader.email,
    language: reader.language,
    subject: t("documentMail.verify.subject"),
    heading: t("documentMail.verify.subject"),
    paragraphs: [t("documentMail.verify.why", values), t("documentMail.verify.then")],
    button: { label: t("documentMail.verify.button", values), url },
  });
}
