import { eq } from "drizzle-orm";
import { z } from "zod";
import { isStaff, requireStaff } from "@/lib/bookings/staff";
import { roles } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { StaffContext, StaffInput } from "../context";
import { type DraftRow, drafts } from "./tables";

/** To the other role a draft does not exist. */
export async function findDraft(
  { db }: StaffContext,
  { actor, draft_id }: StaffInput<"draft_id">,
  { lock = false } = {},
): Promise<DraftRow> {
  requireStaff(actor, ...roles);
  const { data: id } = z.uuid().safeParse(draft_id);
  if (!id) throw new AppError("not_found", "general");
  const query = db.select().from(drafts).where(eq(drafts.id, id));
  const [draft] = await (lock ? query.for("update") : query);
  if (!draft || !isStaff(actor, draft.role)) throw new AppError("not_found", "general");
  return draft;
}
