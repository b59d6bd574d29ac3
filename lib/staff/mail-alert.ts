import { eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { userContact } from "@/lib/auth/users";
import { caseKinds } from "@/lib/bookings/cases/problems-and-findings";
import { bookings } from "@/lib/bookings/tables";
import { fallbackLanguage } from "@/lib/core/language";
import { bookingFilePath, pagePath, problemsPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { terms } from "@/lib/core/terms";
import type { Store } from "@/lib/platform/context";
import type { MailContext } from "@/lib/platform/mail";
import { sendMail } from "@/lib/platform/mail";
import type { AlertKind } from "@/lib/platform/tables";
import { staffAlerts } from "@/lib/platform/tables";
import { translator } from "@/lib/platform/translator";
import { describeCause } from "./wording";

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
  // This mail asks staff to pay, so it must not outlive the debt.
  if (row.alert.kind === "refund_failed" && row.alert.resolvedAt) return;

  const language = (await userContact(context.db, eq(users.email, to)))?.language ?? fallbackLanguage;
  const t = translator(language);
  const { kind, details } = row.alert;
  const facts = [
    { label: t("bookingMail.facts.reference"), value: row.reference },
    {
      label: t("bookingMail.facts.amount"),
      value: typeof details.amount === "number" && formatMoney(details.amount, language),
    },
    { label: t("staff.tabs.documents"), value: details.document },
    { label: "Stripe", value: details.stripe_id },
    { label: t("bookingMail.facts.cause"), value: describeCause(kind, details.cause, language) },
    { label: t("bookingMail.facts.stripeSaid"), value: details.said },
  ];
  const title = t(`staffAlerts.${kind}.title`);
  const path = consolePathOf(kind, row.reference);
  await sendMail(context, {
    id: `alert:${alertId}:${row.alert.raisedAt.getTime()}`,
    to,
    language,
    subject: [title, row.reference].filter(Boolean).join(" · "),
    heading: title,
    paragraphs: [t(`staffAlerts.${kind}.advice`, terms)],
    facts: facts.flatMap(({ label, value }) => (value ? [{ label, value: String(value) }] : [])),
    button: path
      ? { label: t("bookingMail.openConsole"), url: context.settings.PUBLIC_URL + pagePath(language, path) }
      : undefined,
  });
}

/** Where staff deal with it. A refused checkout is mended at Stripe, and has no page. */
function consolePathOf(kind: AlertKind, reference: string | null): string | undefined {
  if (kind === "checkout_refused") return undefined;
  return caseKinds.some((caseKind) => caseKind === kind) && reference
    ? bookingFilePath(reference)
    : problemsPath;
}
