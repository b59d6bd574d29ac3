import { and, eq } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import { bookingEvents } from "../tables";
import { type MailRequest, mailKey } from "./queue-mail";

/** When the mail server took a mail, if it has. */
export async function readSentAt(db: Database, request: MailRequest): Promise<Date | undefined> {
  const { bookingId, kind, key, at } = bookingEvents;
  const [sent] = await db
    .select({ at })
    .from(bookingEvents)
    .where(and(eq(bookingId, request.bookingId), eq(kind, "mail_sent"), eq(key, mailKey(request))));
  return sent?.at;
}
