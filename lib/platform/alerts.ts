import { and, eq, isNotNull, isNull } from "drizzle-orm";
import { z } from "zod";
import type { Store } from "./context";
import { defineJob, enqueue } from "./queue";
import type { AlertKind, Details } from "./tables";
import { staffAlerts } from "./tables";

export const alertMailJob = defineJob("mail-alert", z.object({ alertId: z.uuid() }));

interface Alert {
  kind: AlertKind;
  /** Staff are told once per kind and key, and again only if it comes back after it was resolved. */
  key: string;
  bookingId: string | null;
  details: Details;
}

/** Something that a person must look at. */
export async function raiseAlert({ db, clock }: Store, alert: Alert): Promise<void> {
  const [raised] = await db
    .insert(staffAlerts)
    .values({ ...alert, raisedAt: clock.now() })
    .onConflictDoUpdate({
      target: [staffAlerts.kind, staffAlerts.key],
      set: { details: alert.details, raisedAt: clock.now(), resolvedAt: null },
      setWhere: isNotNull(staffAlerts.resolvedAt),
    })
    .returning({ id: staffAlerts.id });
  if (raised) await enqueue(db, alertMailJob, { alertId: raised.id });
}

export async function resolveAlert({ db, clock }: Store, kind: AlertKind, key: string): Promise<void> {
  await db
    .update(staffAlerts)
    .set({ resolvedAt: clock.now() })
    .where(and(eq(staffAlerts.kind, kind), eq(staffAlerts.key, key), isNull(staffAlerts.resolvedAt)));
}
