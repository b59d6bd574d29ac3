import type { Cents } from "@/lib/core/money";
import type { Stay } from "@/lib/core/stay";
import { listPaidOrders } from "@/lib/payments/orders";
import type { Database } from "@/lib/platform/database";

export interface Move {
  orderId: string;
  before: Stay;
  after: Stay;
  /** What she paid on top or, below zero, got back. */
  amount: Cents;
}

/** The moves that took effect, oldest first. */
export async function listMoves(db: Database, bookingId: string): Promise<Move[]> {
  const paid = await listPaidOrders(db, bookingId);
  return paid.flatMap(({ id, kind, stay, total }, index) => {
    const before = paid[index - 1]?.stay;
    return kind === "move" && before ? { orderId: id, before, after: stay, amount: total } : [];
  });
}
