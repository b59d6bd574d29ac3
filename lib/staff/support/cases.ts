import { asc, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { caseFindings } from "@/lib/bookings/cases/problems-and-findings";
import { answerDueAt, getsMoneyBack, readCases } from "@/lib/bookings/cases/read-cases";
import { supportCases } from "@/lib/bookings/cases/tables";
import { queueMail } from "@/lib/bookings/mail/queue-mail";
import { readMoney } from "@/lib/bookings/money/read-money";
import { recordEvent } from "@/lib/bookings/record-event";
import { bookings } from "@/lib/bookings/tables";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { optional, text } from "@/lib/core/input";
import { keyWithholder } from "@/lib/listings/key-withholder";
import { listRefundable } from "@/lib/payments/refundable";
import { resolveAlert } from "@/lib/platform/alerts";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { defineAction } from "../define-action";
import {
  bookingLine,
  findByReference,
  lockByReference,
  referenceInput,
  referencesOf,
  spotIdsOf,
} from "./booking-by-reference";

export type CaseQueue = Awaited<ReturnType<typeof listCases>>;

/** The open "I cannot park" cases: how many, and the 100 that have waited longest. */
export async function listCases(context: StaffContext, { actor }: StaffInput) {
  requireStaff(actor, "support");
  const { problem, message, openedAt, closedAt } = supportCases;
  const cases = await context.db
    .select({ ...bookingLine, phone: bookings.phone, problem, message, openedAt })
    .from(supportCases)
    .innerJoin(bookings, eq(bookings.id, supportCases.bookingId))
    .where(isNull(closedAt))
    .orderBy(asc(openedAt))
    .limit(100);
  if (cases.length > 0)
    await recordAudit(context, actor, {
      action: "list_cases",
      area: "support",
      subjects: referencesOf(cases),
    });
  const withhold = await keyWithholder(context.db, spotIdsOf(cases));
  return {
    count: await context.db.$count(supportCases, isNull(closedAt)),
    cases: cases.map((open) => ({
      ...open,
      answerBy: answerDueAt(open.openedAt),
      message: withhold(open.spotId, open.message),
    })),
  };
}

export const closeCase = defineAction({
  name: "close_case",
  role: "support",
  input: referenceInput.extend({
    finding: optional(z.enum(caseFindings)),
    answer: optional(text(1000)),
    resolution: text(1000).min(1).describe("How it ended, for colleagues."),
  }),
  lock: lockByReference,
  async plan(context, input) {
    const { db, clock } = context;
    const booking = await findByReference(context, input);
    const { id: bookingId, reference } = booking;
    const open = (await readCases(db, booking)).find(({ closedAt }) => !closedAt);
    if (!open) throw new AppError("invalid_input", "no_open_case");
    const money = await readMoney(db, booking);
    const isYes = getsMoneyBack(open, money);
    // A no always has its reason, and never one for which she was promised her money.
    const finding = input.finding ?? (isYes ? null : "unconfirmed");
    const isMoneyLeft = (await listRefundable(db, bookingId)).some(({ kept }) => kept > 0);
    if (finding === "unusable" && !isYes && isMoneyLeft)
      throw new AppError("invalid_input", "refund_before_closing");

    const { refunded, pending, delayed, afterDispute, returnedByBank, share } = money;
    return {
      subjects: [reference],
      details: { finding },
      effects: [
        { kind: "case_closed", values: { reference } },
        isYes
          ? { kind: "refunded_so_far", amount: refunded + pending + delayed + afterDispute + returnedByBank }
          : { kind: "nothing_refunded" },
        delayed > 0 && { kind: "refund_is_stuck", amount: delayed },
        !isYes && !input.finding && { kind: "no_finding" },
        share > 0 && { kind: money.hasOpenDispute ? "share_stays_frozen" : "share_released", amount: share },
      ],
      basis: open.id,
      async apply() {
        const { answer, resolution } = input;
        await db
          .update(supportCases)
          .set({ closedAt: clock.now(), finding, answer, resolution })
          .where(eq(supportCases.id, open.id));
        await resolveAlert(context, "cannot_park", open.id);
        await recordEvent(context, bookingId, "case_closed");
        await queueMail(context, { bookingId, kind: "case_closed", about: open.id });
        await queueMail(context, { bookingId, kind: "owner_case_closed", about: open.id });
      },
    };
  },
});
