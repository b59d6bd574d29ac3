import { eq } from "drizzle-orm";
import { z } from "zod";
import { describeCaseToOwner, readCases } from "@/lib/bookings/cases/read-cases";
import { findById } from "@/lib/bookings/find-booking";
import { describeOwnerMoney } from "@/lib/bookings/money/describe-money";
import { ownerRefundFacts } from "@/lib/bookings/money/owner-refund-facts";
import { readMoney } from "@/lib/bookings/money/read-money";
import { readHeldBack, readRefundable } from "@/lib/bookings/refunds/refundable";
import { bookings } from "@/lib/bookings/tables";
import type { Actor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import type { Store } from "@/lib/platform/context";
import { selectOwnerBookings } from "./owner-bookings";

/** One of her bookings, with its cases and refunds, and what the driver would get back if she cancelled it. */
export async function viewOwnerBooking(
  context: Store,
  input: { actor: Actor; booking_id: unknown; language?: unknown },
) {
  const { data: id } = z.uuid().safeParse(input.booking_id);
  const [booking] = id ? await selectOwnerBookings(context, input.actor, eq(bookings.id, id)) : [];
  if (!booking) throw new AppError("not_found", "general");
  const { db } = context;
  const language = languageOf(input.language) ?? fallbackLanguage;
  const row = await findById(db, booking.id);
  const cases = (await readCases(db, row)).map((report) => {
    const { problem, message, openedAt, closedAt } = report;
    return { problem, message, openedAt, isOpen: !closedAt, standing: describeCaseToOwner(report, language) };
  });
  const refundFacts = await ownerRefundFacts(db, row, language);
  const money = await readMoney(db, row);
  const isEventful = cases.length + refundFacts.length > 0 || money.hasOpenDispute;
  return {
    ...booking,
    cases,
    refundFacts,
    aboutMoney: isEventful ? describeOwnerMoney(money, language) : [],
    refund: await readRefundable(db, booking.id),
    afterDispute: await readHeldBack(db, booking.id),
  };
}
