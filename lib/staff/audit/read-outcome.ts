import { eq } from "drizzle-orm";
import { z } from "zod";
import { isStaff } from "@/lib/bookings/staff";
import type { StaffContext, StaffInput } from "../context";
import { auditLog } from "./tables";

/** What a confirmation did and when, by the log, so that no page can report what never happened. */
export async function readOutcome({ db }: StaffContext, { actor, request_id }: StaffInput<"request_id">) {
  const { data: requestId } = z.uuid().safeParse(request_id);
  if (!requestId) return undefined;
  const [entry] = await db.select().from(auditLog).where(eq(auditLog.requestId, requestId));
  if (!entry?.area || !isStaff(actor, entry.area)) return undefined;
  return { action: entry.action, at: entry.at, amount: entry.details.amount };
}
