import { hash } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { ownerContact } from "@/lib/auth/users";
import { formatAddress } from "@/lib/core/company";
import { formatDay } from "@/lib/core/format-stay";
import { fallbackLanguage, type Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { type Mail, type MailContext, sendMail } from "@/lib/platform/mail";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { writeTable } from "@/lib/platform/spreadsheet/write-table";
import { translator } from "@/lib/platform/translator";
import { findProfile } from "@/lib/tax/profile";
import { deadlinesOf } from "./calendar";
import { bodyOf, readOwners } from "./read-owners";
import { eachPart } from "./stored-messages";
import { dac7Statements } from "./tables";
import { sum } from "./write-message";
import { type Property, readSeller } from "./xml";

const statementInput = z.object({ year: z.int(), ownerId: z.string() });
type Whose = z.infer<typeof statementInput>;

export const statementJob = defineJob("mail-dac7-statement", statementInput);

export const queueStatement = (db: Database, whose: Whose) =>
  enqueue(db, statementJob, whose, { key: `dac7-statement:${whose.year}:${whose.ownerId}` });

export const filedJob = defineJob(
  "queue-dac7-statements",
  z.object({ year: z.int(), messageId: z.string() }),
);

export async function queueFiledStatements(
  { db }: Store,
  { year, messageId }: { year: number; messageId: string },
): Promise<void> {
  for await (const { ownerId } of eachPart(db, messageId))
    if (ownerId) await queueStatement(db, { year, ownerId });
}

/** Tells an owner what was filed about her, or else what will be, unless her last statement said just that. */
export async function mailStatement(context: Store & MailContext, { year, ownerId }: Whose): Promise<void> {
  const { db, settings } = context;
  const [owner] = await readOwners(context, year, [ownerId]);
  const [last] = await db
    .select()
    .from(dac7Statements)
    .where(and(eq(dac7Statements.year, year), eq(dac7Statements.ownerId, ownerId)));
  const body = owner && (owner.filed?.body ?? bodyOf(owner));
  const reported = body ? readSeller(body) : undefined;
  const properties = reported?.properties ?? owner?.properties ?? [];
  const digest = hash("sha256", body ?? JSON.stringify(properties));
  if (last ? last.digest === digest : !owner) return;

  const postcode = properties[0]?.address.postcode ?? "";
  const user = await ownerContact(db, { ownerId, place: { postcode } });
  const profile = await findProfile(db, ownerId);
  const to = user?.email ?? profile?.lastEmail;
  if (!to) return;
  const language = user?.language ?? profile?.lastLanguage ?? fallbackLanguage;
  const t = translator(language);
  const version = (last?.version ?? 0) + 1;
  const subject = t(last ? "dac7Mail.subjectAgain" : "dac7Mail.subject", { year: String(year) });
  const mail = { id: `dac7:${year}:${ownerId}:${version}`, to, language, subject, heading: subject };
  if (!owner)
    await sendMail(context, { ...mail, paragraphs: [t("dac7Mail.withdrawn", { year: String(year) })] });
  else {
    const unfiled = body ? "toFile" : "leftOut";
    const state = owner.filed ? "filed" : unfiled;
    const day = formatDay(deadlinesOf(year).file, language, {
      day: "numeric",
      month: "long",
      year: "numeric",
    });
    const isIncomplete = owner.missing.length > 0;
    const hasRefund = properties.some(({ consideration }) => consideration.some((amount) => amount < 0));
    const [label, path] = isIncomplete
      ? (["complete", "/owner/tax"] as const)
      : (["earnings", "/owner/earnings"] as const);
    await sendMail(context, {
      ...mail,
      paragraphs: [
        t(`dac7Mail.${state}`, { year: String(year), day }),
        last && t("dac7Mail.replaces"),
        t("dac7Mail.meaning"),
        isIncomplete && t(user ? "dac7Mail.incomplete" : "dac7Mail.incompleteGone"),
      ].filter((paragraph) => typeof paragraph === "string"),
      facts: factsOf({ ...reported, properties }, language),
      button: user && { label: t(`dac7Mail.${label}`), url: settings.PUBLIC_URL + pagePath(language, path) },
      notes: [t("dac7Mail.counting"), ...(hasRefund ? [t("dac7Mail.belowZero")] : []), t("dac7Mail.private")],
      attachments: [await tableOf(year, properties, language)],
    });
  }
  await db
    .insert(dac7Statements)
    .values({ year, ownerId, version, digest })
    .onConflictDoUpdate({ target: [dac7Statements.year, dac7Statements.ownerId], set: { version, digest } });
}

const quarters = [0, 1, 2, 3];

/** The attachment has them all. */
const maxPropertiesListed = 10;

function factsOf(
  { name, address, properties }: { name?: string; address?: string; properties: Property[] },
  language: Language,
): Mail["facts"] {
  const t = translator(language);
  const figuresOf = (among: Property[], within: number[]) => {
    const total = (figure: "consideration" | "fees" | "stays") =>
      sum(among.flatMap((property) => within.map((quarter) => property[figure][quarter] ?? 0)));
    return t("dac7Mail.figures", {
      share: formatMoney(total("consideration") * 100, language),
      fees: formatMoney(total("fees") * 100, language),
      stays: total("stays"),
    });
  };
  const listed = properties.length > maxPropertiesListed ? [] : properties;
  return [
    ...(name ? [{ label: t("dac7Mail.owner"), value: [name, address].filter(Boolean).join("\n") }] : []),
    ...quarters.map((quarter) => ({
      label: t("dac7Mail.quarter", { quarter: quarter + 1 }),
      value: figuresOf(properties, [quarter]),
    })),
    { label: t("dac7Mail.wholeYear"), value: figuresOf(properties, quarters) },
    ...listed.map((property) => ({
      label: formatAddress(property.address),
      value: t("dac7Mail.daysLet", { days: property.daysLet }),
    })),
  ];
}

async function tableOf(year: number, properties: Property[], language: Language) {
  const t = translator(language);
  const rows = properties.flatMap((property) =>
    quarters.map((quarter) => ({
      [t("statement.columns.address")]: formatAddress(property.address),
      [t("dac7Mail.columns.landRegister")]: property.landRegisterNumber ?? null,
      [t("dac7Mail.columns.daysLet")]: quarter === 0 ? property.daysLet : null,
      [t("statement.columns.quarter")]: quarter + 1,
      [t("statement.columns.bookings")]: property.stays[quarter] ?? 0,
      [t("statement.columns.share")]: { cents: (property.consideration[quarter] ?? 0) * 100 },
      [t("statement.columns.commission")]: { cents: (property.fees[quarter] ?? 0) * 100 },
    })),
  );
  let content = "";
  for await (const line of writeTable(Object.keys(rows[0] ?? {}), rows, "belgian")) content += line;
  return { filename: `oprit-dac7-${year}.csv`, contentType: "text/csv; charset=utf-8", content };
}
