import { and, eq, inArray, isNull } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import { staffAlerts } from "@/lib/platform/tables";
import { defineAction } from "../define-action";

/** Every other alert is about a problem with a list of its own, and ends with that problem. */
export const awaitsDismissal = and(
  inArray(staffAlerts.kind, ["dashboard_refund", "payment_mismatch", "refund_stalled"]),
  isNull(staffAlerts.resolvedAt),
);

const select = ({ db }: Store, id: string) =>
  db
    .select()
    .from(staffAlerts)
    .where(and(eq(staffAlerts.id, id), awaitsDismissal));

export const dismissAlert = defineAction({
  name: "dismiss_alert",
  role: "finance",
  input: z.object({ alert_id: z.uuid() }),
  lock: (context, { alert_id }) => select(context, alert_id).for("update"),
  async plan(context, { alert_id }) {
    const [alert] = await select(context, alert_id);
    if (!alert) throw new AppError("not_found", "problem");
    const id = String(alert.details.stripe_id ?? alert.key);
    return {
      subjects: [id],
      effects: [{ kind: "alert_dismissed", values: { id } }, { kind: "books_unchanged" }],
      apply: () => resolveAlert(context, alert.kind, alert.key),
    };
  },
});
