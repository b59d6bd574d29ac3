import { createHash } from "node:crypto";
import { and, eq, isNull, min, sql } from "drizzle-orm";
import { z } from "zod";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { dayMs } from "@/lib/core/brussels-time";
import { numeric, optional, parseInput, text } from "@/lib/core/input";
import { deadlinesOf, yearAt } from "@/lib/dac7/calendar";
import { filedJob } from "@/lib/dac7/mail-statement";
import type { ReportableOwner } from "@/lib/dac7/read-owners";
import {
  countRecords,
  eachPart,
  findLastFiled,
  findMessage,
  listMessages,
  storeMessage,
} from "@/lib/dac7/stored-messages";
import { dac7Messages, dac7Statements } from "@/lib/dac7/tables";
import type { Message, ReportContext } from "@/lib/dac7/write-message";
import { summarizeYear, writeCorrection, writeReport } from "@/lib/dac7/write-message";
import { asWritten, splitParts } from "@/lib/dac7/xml";
import { keptYears } from "@/lib/invoices/issue-document";
import { pageOf } from "@/lib/owners/page-of";
import { ledgerEntries } from "@/lib/payments/tables";
import { yearInput } from "@/lib/payouts/earnings/booking-figures";
import { takeTurn } from "@/lib/platform/database";
import { enqueue } from "@/lib/platform/queue";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { defineAction } from "../define-action";
import { auditLog } from "../tables";

type Context = StaffContext & ReportContext;

/** It holds no tax number or birth date, so looking at it needs no audit entry. */
export type IncompleteOwner = ReturnType<typeof asIncomplete>;

const asIncomplete = ({ ownerId, name, email, missing, share, party }: ReportableOwner) => ({
  ...{ ownerId, name, email, missing, share },
  isLeftOut: !party,
});

interface Listener {
  onIncomplete?(owner: IncompleteOwner): void;
}

const viewInput = z.object({ year: optional(yearInput) });
const pageSize = 25;

export type Dac7View = Awaited<ReturnType<typeof viewDac7>>;

/** A year's report as it stands, with a page of who is incomplete. Until summer, the usual year is the last one. */
export async function viewDac7(context: Context, input: StaffInput<"year" | "page"> & Listener) {
  requireStaff(input.actor, "finance");
  const { db, clock } = context;
  const { year = yearAt(new Date(clock.now().getTime() - 181 * dayMs)) } = parseInput(viewInput, input);
  const asked = numeric(z.int().min(1)).catch(1).parse(input.page);
  // Each page replaces the one before, so one past the end shows the last.
  let [owners, seen] = [[] as IncompleteOwner[], 0];
  const summary = await summarizeYear(context, year, (owner) => {
    input.onIncomplete?.(asIncomplete(owner));
    if (seen >= asked * pageSize) return;
    if (seen++ % pageSize === 0) owners = [];
    owners.push(asIncomplete(owner));
  });
  const { page, pages } = pageOf(asked, summary.incomplete, pageSize);
  const thisYear = yearAt(clock.now());
  const [first] = await db.select({ at: min(ledgerEntries.at) }).from(ledgerEntries);
  const yearsBack = Math.min(keptYears, Math.max(1, thisYear - yearAt(first?.at ?? clock.now())));
  return {
    ...{ summary, owners, page, pages },
    years: Array.from({ length: yearsBack + 1 }, (_, back) => thisYear - back),
    deadlines: deadlinesOf(year),
    statementsMailed: await db.$count(dac7Statements, eq(dac7Statements.year, year)),
    messages: await listMessages(db, year),
  };
}

const writers = { report: writeReport, correction: writeCorrection };
const exportInput = z.object({ year: yearInput, kind: z.enum(["report", "correction"]) });

/** Changes nothing but the audit log, which notes the start and, to know the file again, its fingerprint. */
export async function exportDac7(
  context: Context,
  input: StaffInput<"year" | "kind"> & Listener,
): Promise<Message> {
  const { actor, onIncomplete } = input;
  requireStaff(actor, "finance");
  const { year, kind } = parseInput(exportInput, input);
  const message = await writers[kind](context, year, (owner) => onIncomplete?.(asIncomplete(owner)));
  const entry = { area: "finance" as const, subjects: [String(year), message.id] };
  await recordAudit(context, actor, { ...entry, action: "export_dac7" });
  async function* parts() {
    const fingerprint = createHash("sha256");
    for await (const part of message.parts) {
      fingerprint.update(part);
      yield part;
    }
    const details = { sha256: fingerprint.digest("hex") };
    await recordAudit(context, actor, { ...entry, action: "finish_dac7", details });
  }
  return { ...message, parts: parts() };
}

const messageInput = z.object({ year: yearInput, message_id: text(170).min(1) });

/** The stored file with this `message_id`. Without one, a new file of this `kind`, which is stored first. */
export async function downloadDac7(context: Context, input: StaffInput<"year" | "kind" | "message_id">) {
  const { db } = context;
  requireStaff(input.actor, "finance");
  const written = input.message_id ? undefined : await exportDac7(context, input);
  if (written) await storeMessage(db, written.parts);
  const { year, message_id: id } = parseInput(messageInput, {
    year: input.year,
    message_id: written?.id ?? input.message_id,
  });
  if (!(await findMessage(db, year, id))) throw new AppError("not_found", "general");
  if (!written)
    await recordAudit(context, input.actor, {
      action: "download_dac7",
      area: "finance",
      subjects: [String(year), id],
    });
  async function* content() {
    for await (const { xml } of eachPart(db, id)) yield xml;
  }
  return { filename: `oprit-dac7-${id}.xml`, content: content() };
}

/** Stores a file that was exported earlier, if its text has not changed. Gives the input of `recordFiling`. */
export async function receiveDac7(
  { db }: StaffContext,
  { actor, read }: StaffInput & { read(): AsyncIterable<string> },
): Promise<z.output<typeof messageInput>> {
  requireStaff(actor, "finance");
  const fingerprint = createHash("sha256");
  for await (const chunk of asWritten(read())) fingerprint.update(chunk);
  const sha256 = fingerprint.digest("hex");
  const [entry] = await db
    .select({ subjects: auditLog.subjects })
    .from(auditLog)
    .where(and(eq(auditLog.action, "finish_dac7"), sql`${auditLog.details}->>'sha256' = ${sha256}`));
  const [year, id] = entry?.subjects ?? [];
  if (!id) throw new AppError("invalid_input", "dac7_unknown_file");
  if (!(await findMessage(db, Number(year), id))) await storeMessage(db, splitParts(asWritten(read())));
  return { year: Number(year), message_id: id };
}

/** Oprit cannot file, so finance says which file the tax office has accepted. Corrections then refer to that one. */
export const recordFiling = defineAction({
  name: "record_dac7",
  role: "finance",
  input: messageInput,
  lock: ({ db }, { year }) => takeTurn(db, "dac7", String(year)),
  async plan({ db, clock }, { year, message_id: id }) {
    const message = await findMessage(db, year, id);
    if (!message) throw new AppError("not_found", "general");
    if (message.filedAt) throw new AppError("invalid_input", "dac7_recorded");
    const last = await findLastFiled(db, year);
    if (message.sequence !== (last?.sequence ?? 0) + 1) throw new AppError("invalid_input", "dac7_overtaken");
    const counts = (await countRecords(db, [id]))(id);
    const owners = counts.added + counts.changed + counts.withdrawn;
    return {
      subjects: [String(year), id],
      effects: [
        { kind: "dac7_recorded", values: { id, year: String(year) } },
        { kind: "dac7_holds", values: counts },
        yearAt(message.writtenAt) <= year && { kind: "dac7_early" },
        owners > 0 && { kind: "dac7_statements" },
        { kind: "dac7_final" },
      ],
      async apply() {
        await db.update(dac7Messages).set({ filedAt: clock.now() }).where(eq(dac7Messages.id, id));
        await db.delete(dac7Messages).where(and(eq(dac7Messages.year, year), isNull(dac7Messages.filedAt)));
        await enqueue(db, filedJob, { year, messageId: id });
      },
    };
  },
});
