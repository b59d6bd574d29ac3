import { z } from "zod";
import type { PaymentContext } from "@/lib/payments/context";
import type { Database } from "@/lib/platform/database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import type { SavedMethod } from "@/lib/stripe/saved-methods";

export const forgetMethodJob = defineJob("forget-saved-method", z.object({ methodId: z.string() }));

export const forgetMethod = ({ stripe }: PaymentContext, method: { methodId: string }) =>
  stripe.forgetMethod(method);

/** Stripe keeps no method that will not be used again. */
export async function queueForgetting(db: Database, method: SavedMethod | null | undefined): Promise<void> {
  if (method) await enqueue(db, forgetMethodJob, { methodId: method.methodId });
}
