import { and, eq, inArray, or } from "drizzle-orm";
import { userRoles, users } from "@/lib/auth/tables";
import { today } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { fallbackLanguage } from "@/lib/core/language";
import { dac7Path, pagePath } from "@/lib/core/links";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { type MailContext, sendMail } from "@/lib/platform/mail";
import { translator } from "@/lib/platform/translator";
import { deadlinesOf, yearAt } from "./calendar";
import { queueStatement } from "./mail-statement";
import { eachOwner } from "./read-owners";
import { findLastFiled } from "./stored-messages";
import { dac7Steps } from "./tables";
import { summarizeYear } from "./write-message";

/** Days of January. The first leaves the old year's last payments a day to reach the ledger. */
const reminderDays = ["02", "15", "25", "30"];

/**
 * Has last year's statements mailed, and reminds finance until that year is filed. It does nothing in other months,
 * so an installation that is upgraded in June writes to nobody about a year long past.
 */
export async function sweepJanuary(context: Store & MailContext): Promise<void> {
  const { db, clock } = context;
  const [, month, day = ""] = today(clock.now()).split("-");
  const reminder = reminderDays.findLast((each) => each <= day);
  if (month !== "01" || !reminder) return;
  const year = yearAt(clock.now()) - 1;

  await once(db, year, "statements", async () => {
    for await (const { ownerId } of eachOwner(context, year)) await queueStatement(db, { year, ownerId });
  });
  const filed = await findLastFiled(db, year);
  if (!filed || yearAt(filed.writtenAt) <= year)
    await once(db, year, `reminder-${reminder}`, () => remindFinance(context, year, reminder));
}

/** Work that fails halfway is done again, so it must bear that. */
async function once(db: Database, year: number, step: string, work: () => Promise<void>): Promise<void> {
  if (await db.$count(dac7Steps, and(eq(dac7Steps.year, year), eq(dac7Steps.step, step)))) return;
  await work();
  await db.insert(dac7Steps).values({ year, step }).onConflictDoNothing();
}

async function remindFinance(context: Store & MailContext, year: number, reminder: string): Promise<void> {
  const { db, settings } = context;
  const { ledger, incomplete, isFiled, needsCorrection, pending } = await summarizeYear(context, year);
  // A report from the year's last days may have proved complete.
  if (isFiled && !needsCorrection && pending.added === 0) return;
  const { OPERATOR_EMAIL: operator } = settings;
  const finance = db.select({ id: userRoles.userId }).from(userRoles).where(eq(userRoles.role, "finance"));
  const readers = await db
    .select({ email: users.email, language: users.language })
    .from(users)
    .where(or(inArray(users.id, finance), operator ? eq(users.email, operator) : undefined));
  if (operator && !readers.some(({ email }) => email === operator))
    readers.push({ email: operator, language: null });

  for (const { email, language: chosen } of readers) {
    const language = chosen ?? fallbackLanguage;
    const t = translator(language);
    const day = formatDay(deadlinesOf(year).file, language, { day: "numeric", month: "long" });
    const subject = t("dac7.reminder.subject", { year: String(year), day });
    await sendMail(context, {
      id: `dac7-reminder:${year}:${reminder}`,
      to: email,
      language,
      subject,
      heading: subject,
      paragraphs: [t("dac7.reminder.body")],
      facts: [
        { label: t("dac7.totals.owners"), value: String(ledger.owners) },
        { label: t("dac7.incomplete.title"), value: String(incomplete) },
      ],
      button: {
        label: t("bookingMail.openConsole"),
        url: settings.PUBLIC_URL + pagePath(language, dac7Path(year)),
      },
    });
  }
}
