import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import { resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import { queuePayOwner } from "./pay-owner";
import { withOwner } from "./payout-account";
import { findTransfer, updateTransfer } from "./send-transfer";

const retryInput = z.object({ payment_id: z.uuid() });

/** Tries a failed transfer again, for what is owed by now. Asking twice starts one attempt. */
export async function retryTransfer(
  context: Store,
  input: { actor: Actor; payment_id: unknown },
): Promise<void> {
  requireStaff(input.actor, "finance");
  const known = await findTransfer(context, parseInput(retryInput, input).payment_id);
  if (!known) throw new AppError("not_found", "general");
  await withOwner(context, known.ownerId, async (store) => {
    const transfer = await findTransfer(store, known.paymentId);
    if (transfer?.status !== "failed") return;
    await updateTransfer(store, transfer, { status: "postponed" });
    await resolveAlert(store, "transfer_failed", transfer.paymentId);
    await queuePayOwner(store.db, transfer.ownerId);
  });
}
