import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { passkeysPath } from "@/lib/auth/passkeys/passkeys";
import { users } from "@/lib/auth/tables";
import { userContact } from "@/lib/auth/users";
import { formatInstant } from "@/lib/core/format-stay";
import { fallbackLanguage } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import type { Store } from "@/lib/platform/context";
import { type MailContext, sendMail } from "@/lib/platform/mail";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { translator } from "@/lib/platform/translator";

const order = z.object({
  id: z.string(),
  userId: z.string(),
  change: z.enum(["first", "added", "removed", "reset"]),
  at: z.number(),
});

type Order = z.output<typeof order>;

export const passkeyMailJob = defineJob("mail-passkey", order);

export function queuePasskeyMail(
  { db, clock }: Store,
  userId: string,
  change: Order["change"],
): Promise<void> {
  return enqueue(db, passkeyMailJob, { id: randomUUID(), userId, change, at: clock.now().getTime() });
}

/** A first passkey needs only her mailbox, where a thief could delete this mail, so the operator hears of it too. */
export async function mailPasskeyChange(
  context: Store & MailContext,
  { id, userId, change, at }: Order,
): Promise<void> {
  const { db, settings } = context;
  const holder = await userContact(db, eq(users.id, userId));
  if (!holder) return;
  const { email } = holder;
  const operator = change === "first" ? settings.OPERATOR_EMAIL : undefined;
  for (const to of new Set([email, operator ?? email])) {
    const language = (await userContact(db, eq(users.email, to)))?.language ?? fallbackLanguage;
    const t = translator(language);
    const title = t(`passkeyMail.${change}.title`);
    const told = t(`passkeyMail.${change}.text`, { email, at: formatInstant(new Date(at), language) });
    const isHers = to === email;
    await sendMail(context, {
      id: `passkey:${id}`,
      to,
      language,
      subject: title,
      heading: title,
      paragraphs: [told, isHers ? t("passkeyMail.unexpected") : t("passkeyMail.operator", { email })],
      button: isHers
        ? { label: t("staff.tabs.passkeys"), url: settings.PUBLIC_URL + pagePath(language, passkeysPath) }
        : undefined,
    });
  }
}
