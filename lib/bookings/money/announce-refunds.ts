import { randomUUID } from "node:crypto";
import { inArray } from "drizzle-orm";
import { totalOf } from "@/lib/core/money";
import { listRefunds, stateOf } from "@/lib/payments/refunds";
import { refunds } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { queueMail } from "../mail/queue-mail";

/**
 * Mails the driver what has become of her refunds. Each payment has its own, so the mail waits until none
 * is under way, and she gets one for them all. Call it under the booking's lock.
 */
export async function announceRefunds(store: Store, bookingId: string): Promise<void> {
  const all = await listRefunds(store.db, bookingId);
  if (all.some((refund) => stateOf(refund) === "pending")) return;

  const announce = async (announced: "refunded" | "delayed") => {
    const news = all.filter((refund) => stateOf(refund) === announced && refund.announced !== announced);
    const ids = news.map(({ id }) => id);
    if (ids.length > 0) await store.db.update(refunds).set({ announced }).where(inArray(refunds.id, ids));
    return totalOf(news);
  };
  const [amount, delayed] = [await announce("refunded"), await announce("delayed")];
  if (amount + delayed === 0) return;
  const kind = amount ? "refund" : "refund_delayed";
  await queueMail(store, { bookingId, kind, about: randomUUID(), amount });
}
