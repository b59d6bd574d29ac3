import { formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import type { Database } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import { listMoves } from "../changes/read-moves";
import { moneyParagraphs } from "../money/describe-money";
import type { BookingRow } from "../tables";

/** From what to what, and for how much. It is the move that the mail was queued for, whatever came after. */
export async function describeMove(
  db: Database,
  booking: BookingRow,
  { orderId, reader, language }: { orderId?: string; reader: "driver" | "owner"; language: Language },
): Promise<string[]> {
  const move = (await listMoves(db, booking.id)).find((each) => each.orderId === orderId);
  if (!move) return [];
  const t = translator(language);
  const amount = Math.abs(move.amount);
  const money = (move.amount > 0 && "paid") || (move.amount < 0 && "refund") || "none";
  const isRefundToReader = money === "refund" && reader === "driver";
  return [
    t(`bookingMail.moved.${reader}`, { stay: formatStay(move.after, language) }),
    t("bookingMail.moved.before", { stay: formatStay(move.before, language) }),
    t(`bookingMail.moved.${reader}Money`, { money, amount: formatMoney(amount, language) }),
    ...(isRefundToReader ? await moneyParagraphs(db, booking, { kind: "refund", amount }) : []),
  ];
}
