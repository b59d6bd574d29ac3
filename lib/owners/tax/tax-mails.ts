import { and, eq, exists, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/lib/auth/tables";
import { ownerContact } from "@/lib/auth/users";
import { bookings } from "@/lib/bookings/tables";
import { today } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { type Language, locales } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { smallEnterpriseLimit } from "@/lib/core/vat";
import { readBalances } from "@/lib/payments/ledger";
import { ledgerEntries, ledgerLines } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { type MailContext, sendMail } from "@/lib/platform/mail";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { translator } from "@/lib/platform/translator";
import { dueRequest, holdStartOf } from "@/lib/tax/payout-hold";
import { findProfile, isBusiness, missingDetails } from "@/lib/tax/profile";
import { saveProfile } from "@/lib/tax/save-profile";
import { taxProfiles } from "@/lib/tax/tables";
import { listHighTurnovers, readTurnoverWarning } from "./turnover";

const forOwner = z.object({ ownerId: z.string() });
export const taxRequestJob = defineJob("mail-tax-request", forOwner);
export const turnoverMailJob = defineJob("mail-turnover", forOwner);

/** Asks each owner who has earned something for the details that are missing, and warns of a high turnover. */
export async function sweepTaxDetails(store: Store): Promise<void> {
  const { db, clock } = store;
  const earned = db
    .select({ one: sql`1` })
    .from(ledgerLines)
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .where(
      and(
        eq(ledgerLines.ownerId, users.id),
        eq(ledgerLines.account, "owed_to_owners"),
        ne(ledgerEntries.kind, "transfer"),
      ),
    )
    .having(sql`sum(${ledgerLines.amount}) < 0`);
  const owners = await db
    .select({ ownerId: users.id, profile: taxProfiles })
    .from(users)
    .leftJoin(taxProfiles, eq(taxProfiles.ownerId, users.id))
    .where(exists(earned));
  const high = new Set((await listHighTurnovers(store)).map(({ ownerId }) => ownerId));
  for (const { ownerId, profile } of owners) {
    if (dueRequest(profile ?? undefined, clock.now()))
      await enqueue(db, taxRequestJob, { ownerId }, { key: `tax-request:${ownerId}` });
    if (high.has(ownerId) && profile?.status !== "vat")
      await enqueue(db, turnoverMailJob, { ownerId }, { key: `turnover:${ownerId}` });
  }
}

/** A request counts only once the mail server has taken it, so an outage never brings a hold nearer. */
export async function mailTaxRequest(context: Store & MailContext, { ownerId }: { ownerId: string }) {
  const { db, clock } = context;
  const now = clock.now();
  const owner = await findOwner(db, ownerId);
  const step = owner && dueRequest(owner.profile, now);
  if (!owner || !step) return;

  const { email, language, profile } = owner;
  const reminded = { reminders: profile.reminders + 1, remindedAt: now };
  const asked = {
    request: { firstAskedAt: now },
    reminder: reminded,
    last_reminder: reminded,
    held: { holdMailedAt: now },
  }[step];
  const t = translator(language);
  const { owed_to_owners: owed } = await readBalances(db, { ownerId });
  const values = {
    day: formatDay(today(holdStartOf({ ...profile, ...asked }) ?? now), language, { dateStyle: "long" }),
    details: new Intl.ListFormat(locales[language]).format(
      missingDetails(profile).map((detail) => t(`tax.details.${detail}`)),
    ),
  };
  const subject = t(`taxMail.subjects.${step}`, values);
  await sendMail(context, {
    id: `tax-request:${ownerId}:${step}:${today(profile.firstAskedAt ?? now)}`,
    to: email,
    language,
    subject,
    heading: subject,
    paragraphs: [
      t("taxMail.why", values),
      step === "held" ? t("tax.notices.held.text") : t("tax.notices.missing.deadline", values),
    ],
    facts:
      step === "held" && owed > 0 ? [{ label: t("taxMail.owed"), value: formatMoney(owed, language) }] : [],
    button: { label: t("tax.notices.button"), url: taxPageUrl(context, language) },
    notes: [t("taxMail.neverByMail")],
  });
  await db.transaction(async (tx) => {
    // She may have given her details meanwhile, or another run may have counted this mail.
    const [latest] = await tx
      .select()
      .from(taxProfiles)
      .where(eq(taxProfiles.ownerId, ownerId))
      .for("update");
    if (latest && dueRequest(latest, now) === step) await saveProfile(tx, ownerId, asked);
  });
}

/** In a year, one mail as she nears the limit and one when she has passed it. */
export async function mailTurnover(context: Store & MailContext, { ownerId }: { ownerId: string }) {
  const owner = await findOwner(context.db, ownerId);
  const warning = owner && (await readTurnoverWarning(context, owner.profile));
  if (!owner || !warning) return;
  const { email, language, profile } = owner;
  const { stage, amount, year } = warning;
  if (profile.limitPassedIn === year || (stage === "near" && profile.limitNearedIn === year)) return;

  const t = translator(language);
  const values = {
    year: String(year),
    amount: formatMoney(amount, language),
    limit: formatMoney(smallEnterpriseLimit, language),
  };
  const subject = t(`tax.turnover.${stage}`, values);
  await sendMail(context, {
    id: `turnover:${ownerId}:${year}:${stage}`,
    to: email,
    language,
    subject,
    heading: subject,
    paragraphs: [
      t("tax.turnover.text", values),
      t("tax.turnover.advice"),
      ...(isBusiness(profile.status) ? [] : [t("tax.form.liable", values)]),
    ],
    button: { label: t("tax.title"), url: taxPageUrl(context, language) },
  });
  await saveProfile(
    context.db,
    ownerId,
    stage === "near" ? { limitNearedIn: year } : { limitPassedIn: year },
  );
}

async function findOwner(db: Database, ownerId: string) {
  const [booking] = await db.select().from(bookings).where(eq(bookings.ownerId, ownerId)).limit(1);
  const contact = booking && (await ownerContact(db, booking));
  if (!contact) return undefined;
  return { ...contact, profile: (await findProfile(db, ownerId)) ?? (await saveProfile(db, ownerId, {})) };
}

const taxPageUrl = ({ settings }: MailContext, language: Language) =>
  new URL(pagePath(language, "/owner/tax"), settings.PUBLIC_URL).href;
