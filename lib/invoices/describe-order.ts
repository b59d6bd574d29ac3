import { eq } from "drizzle-orm";
import type { BookingRow } from "@/lib/bookings/tables";
import { formatPattern, formatStay, summarizeDays } from "@/lib/core/format-stay";
import { monthAround } from "@/lib/core/months";
import { type OrderRow, orderLines, type RefundReason, type Sale } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import type { DocumentContent } from "./tables";

/** Why a document is issued: the kind of its ledger entry, the reason of its refund, or a corrected buyer. */
export type Cause =
  | "charge"
  | "dispute_lost"
  | "dispute_overturned"
  | Extract<RefundReason, "cancelled" | "staff" | "dashboard" | "credit">
  | "corrected";

/** An order as its documents word it, in the driver's language. They are kept ten years, so they name no plate. */
export async function describeOrder(
  db: Database,
  { place, language }: BookingRow,
  order: Sale,
): Promise<Pick<DocumentContent, "about" | "period" | "lines">> {
  const t = translator(language);
  const { id, kind, stay } = order;
  const lines = await db
    .select()
    .from(orderLines)
    .where(eq(orderLines.orderId, id))
    .orderBy(orderLines.position);
  const what = t(`documents.orders.${kind}`, { place: `${place.street}, ${place.postcode} ${place.city}` });
  const when = (stay.monthly ? formatPattern : formatStay)(stay, language);
  const extraDays = kind === "overstay" ? lines.flatMap(({ days }) => days).sort() : [];
  const { from, to } = periodSold(order);
  return {
    about: kind === "overstay" ? what : `${what} · ${when}`,
    period: { from: extraDays[0] ?? from, to: extraDays.at(-1) ?? to },
    lines: lines.map(({ kind, days, quantity, unitPrice, vat }) => ({
      name: t(`documents.lines.${kind}`),
      detail: summarizeDays([...new Set(days)], language) || undefined,
      quantity,
      amount: quantity * unitPrice,
      vat,
    })),
  };
}

const periodSold = ({ stay }: OrderRow) => (stay.monthly ? monthAround(stay.from, stay.to) : stay);
