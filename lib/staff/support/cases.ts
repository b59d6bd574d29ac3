import { and, asc, desc, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { caseFindings, caseKindOf } from "@/lib/bookings/cases/problems-and-findings";
import { answerDueAt, getsMoneyBack, readCases } from "@/lib/bookings/cases/read-cases";
import { supportCases } from "@/lib/bookings/cases/tables";
import { queueMail } from "@/lib/bookings/mail/queue-mail";
import { unreadCount } from "@/lib/bookings/messages/read-messages";
import { readMoney } from "@/lib/bookings/money/read-money";
import { recordEvent } from "@/lib/bookings/record-event";
import { bookings } from "@/lib/bookings/tables";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { optional, text } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { keyWithholder } from "@/lib/listings/key-withholder";
import { monthOfSale, readBalances } from "@/lib/payments/ledger";
import { listRefundable } from "@/lib/payments/refundable";
import { disputes, orders, payments } from "@/lib/payments/tables";
import { resolveAlert } from "@/lib/platform/alerts";
import type { Database } from "@/lib/platform/database";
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

/** The open cases: how many, and the first 100. Who cannot leave comes first, and then who has waited longest. */
export async function listCases(context: StaffContext, { actor }: StaffInput) {
  requireStaff(actor, "support");
  const { problem, message, openedAt, closedAt } = supportCases;
  const cases = await context.db
    .select({
      ...bookingLine,
      phone: bookings.phone,
      problem,
      message,
      openedAt,
      unread: unreadCount("staff"),
    })
    .from(supportCases)
    .innerJoin(bookings, eq(bookings.id, supportCases.bookingId))
    .where(isNull(closedAt))
    .orderBy(desc(eq(problem, "cannot_leave")), asc(openedAt))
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
    case: optional(z.enum(["cannot_park", "cannot_leave"])).describe("Needed only where both are open."),
    finding: optional(z.enum(caseFindings)),
    answer: optional(text(1000)),
    resolution: text(1000).min(1).describe("How it ended, for colleagues."),
  }),
  lock: lockByReference,
  async plan(context, input) {
    const { db, clock } = context;
    const booking = await findByReference(context, input);
    const { id: bookingId, reference } = booking;
    const allOpen = (await readCases(db, booking)).filter(({ closedAt }) => !closedAt);
    const kinds = input.case ? [input.case] : ["cannot_park", "cannot_leave"];
    const [open, second] = allOpen.filter(({ problem }) => kinds.includes(caseKindOf(problem)));
    if (!open) throw new AppError("invalid_input", "no_open_case");
    if (second) throw new AppError("invalid_input", "which_case", { field: "case" });
    const kind = caseKindOf(open.problem);
    const needsFinding = kind === "cannot_park";
    const money = await readMoney(db, booking);
    const isYes = getsMoneyBack(open, money);
    // A no always has its reason, and never one for which she was promised her money.
    const finding = input.finding ?? (isYes || !needsFinding ? null : "unconfirmed");
    const isMoneyLeft = (await listRefundable(db, bookingId)).some(({ kept }) => kept > 0);
    if (finding === "unusable" && !isYes && isMoneyLeft)
      throw new AppError("invalid_input", "refund_before_closing");

    const { refunded, pending, delayed, afterDispute, returnedByBank, frozen } = money;
    const staysFrozen = Math.min(frozen, await readDisputedShare(db, bookingId));
    return {
      subjects: [reference],
      details: { finding },
      effects: [
        { kind: needsFinding ? "case_closed" : "leaving_case_closed", values: { reference } },
        isYes
          ? { kind: "refunded_so_far", amount: refunded + pending + delayed + afterDispute + returnedByBank }
          : { kind: "nothing_refunded" },
        delayed > 0 && { kind: "refund_is_stuck", amount: delayed },
        !isYes && needsFinding && !input.finding && { kind: "no_finding" },
        allOpen.length > 1 && { kind: "other_case_open" },
        allOpen.length === 1 &&
          frozen > staysFrozen && { kind: "share_released", amount: frozen - staysFrozen },
        staysFrozen > 0 && { kind: "share_stays_frozen", amount: staysFrozen },
      ],
      basis: open.id,
      async apply() {
        const { answer, resolution } = input;
        await db
          .update(supportCases)
          .set({ closedAt: clock.now(), finding, answer, resolution })
          .where(eq(supportCases.id, open.id));
        await resolveAlert(context, kind, open.id);
        await recordEvent(context, bookingId, "case_closed");
        await queueMail(context, { bookingId, kind: "case_closed", about: open.id });
        await queueMail(context, { bookingId, kind: "owner_case_closed", about: open.id });
      },
    };
  },
});

/** A dispute freezes the whole of a booking's share, but of a monthly stay only that of its month. */
async function readDisputedShare(db: Database, bookingId: string): Promise<Cents> {
  const disputed = await db
    .select({ stay: orders.stay })
    .from(disputes)
    .innerJoin(payments, eq(payments.id, disputes.paymentId))
    .innerJoin(orders, eq(orders.id, payments.orderId))
    .where(and(eq(disputes.bookingId, bookingId), eq(disputes.status, "open")));
  let share = 0;
  for (const month of new Set(disputed.map(monthOfSale)))
    share += (await readBalances(db, { bookingId, month, beforeTransfers: true })).owed_to_owners;
  return share;
}
