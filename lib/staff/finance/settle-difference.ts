import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { text } from "@/lib/core/input";
import { reconciliationDifferences as differences } from "@/lib/payments/tables";
import { resolveAlert } from "@/lib/platform/alerts";
import { defineAction } from "../define-action";

const isOpen = (stripeId: string) => and(eq(differences.stripeId, stripeId), isNull(differences.resolvedAt));

/** Marks a difference with Stripe as explained. It comes back only if the amounts change. */
export const settleDifference = defineAction({
  name: "settle_difference",
  role: "finance",
  input: z.object({ stripe_id: text(255).min(1) }),
  lock: ({ db }, { stripe_id }) => db.select().from(differences).where(isOpen(stripe_id)).for("update"),
  async plan(context, { stripe_id: id }) {
    const [difference] = await context.db.select().from(differences).where(isOpen(id));
    if (!difference) throw new AppError("not_found", "problem");
    const amount = difference.theirs - difference.ours;
    return {
      subjects: [id],
      details: { amount },
      effects: [{ kind: "difference_settled", amount, values: { id } }, { kind: "books_unchanged" }],
      async apply() {
        await context.db.update(differences).set({ resolvedAt: context.clock.now() }).where(isOpen(id));
        await resolveAlert(context, "reconciliation", id);
      },
    };
  },
});
