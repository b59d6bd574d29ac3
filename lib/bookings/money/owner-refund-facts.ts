import type { Language } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import type { Database } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import { listRefundable } from "../refunds/refundable";
import type { BookingRow } from "../tables";
import { readMoney } from "./read-money";

/** For the owner's page and mail: what goes back to the driver, and what that costs her. Empty if nothing does. */
export async function ownerRefundFacts(db: Database, booking: BookingRow, language: Language) {
  const paid = await listRefundable(db, booking.id);
  const refund = paid.reduce((sum, { payment, kept }) => sum + payment.received - kept, 0);
  if (refund === 0) return [];
  const firstShare = paid.reduce((sum, { payment }) => sum + payment.amount - payment.commission, 0);
  const { share } = await readMoney(db, booking);
  const t = translator(language);
  return [
    { label: t("money.owner.refund"), value: formatMoney(refund, language) },
    { label: t("money.owner.outOfShare"), value: formatMoney(firstShare - share, language) },
  ];
}
