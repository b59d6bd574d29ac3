import { asc, eq, isNull } from "drizzle-orm";
import { answerDueAt } from "@/lib/bookings/cases/read-cases";
import { supportCases } from "@/lib/bookings/cases/tables";
import { requireStaff } from "@/lib/bookings/staff";
import { bookings } from "@/lib/bookings/tables";
import { keyWithholder } from "@/lib/listings/key-withholder";
import { recordAudit } from "../audit/record-audit";
import type { StaffContext, StaffInput } from "../context";
import { bookingLine, referencesOf, spotIdsOf } from "./booking-line";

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
