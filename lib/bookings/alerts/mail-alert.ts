import { eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { fallbackLanguage } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { terms } from "@/lib/core/terms";
import { type MailContext, sendMail } from "@/lib/mail/send-mail";
import { translator } from "@/lib/platform/translator";
import type { Store } from "../context";
import { userContact } from "../mail/recipients";
import { bookings, staffAlerts } from "../tables";
import { describeCause } from "./describe-cause";

/** The alert is listed for staff whether or not there is an address to mail it to. */
export async function mailAlert(
  context: Store & MailContext,
  { alertId }: { alertId: string },
): Promise<void> {
  const to = context.settings.OPERATOR_EMAIL;
  const [row] = await context.db
    .select({ alert: staffAlerts, reference: bookings.reference })
    .from(staffAlerts)
    .leftJoin(bookings, eq(bookings.id, staffAlerts.bookingId))
    .where(eq(staffAlerts.id, alertId));
  if (!to || !row) return;

  const language = (await userContact(context.db, eq(users.email, to)))?.language ?? fallbackLanguage;
  const t = translator(language);
  const { kind, details } = row.alert;
  const facts = [
    { label: t("bookingMail.facts.reference"), value: row.reference },
    {
      label: t("bookingMail.facts.amount"),
      value: typeof details.amount === "number" && formatMoney(details.amount, language),
    },
    { label: "Stripe", value: details.stripe_id },
    { label: t("bookingMail.facts.cause"), value: describeCause(kind, details.cause, language) },
    { label: t("bookingMail.facts.stripeSaid"), value: details.said },
  ];
  const title = t(`staffAlerts.${kind}.title`);
  await sendMail(context, {
    id: `alert:${alertId}:${row.alert.raisedAt.getTime()}`,
    to,
    language,
    subject: [title, row.reference].filter(Boolean).join(" · "),
    heading: title,
    paragraphs: [t(`staffAlerts.${kind}.advice`, terms)],
    facts: facts.flatMap(({ label, value }) => (value ? [{ label, value: String(value) }] : [])),
  });
}
