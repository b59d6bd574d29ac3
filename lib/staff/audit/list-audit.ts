import { and, arrayOverlaps, desc, eq, inArray, isNull, lt, or } from "drizzle-orm";
import { z } from "zod";
import { isStaff, requireStaff } from "@/lib/bookings/staff";
import { roles } from "@/lib/core/actor";
import { cleanEmail, numeric, optional, parseInput, text } from "@/lib/core/input";
import type { StaffContext, StaffInput } from "../context";
import { auditLog } from "./tables";

const pageSize = 50;

const auditInput = z.object({ about: optional(text(254)), before: optional(numeric(z.int().min(1))) });

export type AuditPage = Awaited<ReturnType<typeof listAudit>>;

/** The entries of the reader's roles, newest first. `about` is a subject, or a colleague's address. */
export async function listAudit({ db }: StaffContext, input: StaffInput<"about" | "before">) {
  requireStaff(input.actor, ...roles);
  const { about, before } = parseInput(auditInput, input);
  const areas = roles.filter((role) => isStaff(input.actor, role));
  const { id, at, email, via, assistant, action, subjects, details } = auditLog;
  const rows = await db
    .select({ id, at, email, via, assistant, action, subjects, details })
    .from(auditLog)
    .where(
      and(
        or(isNull(auditLog.area), inArray(auditLog.area, areas)),
        before ? lt(id, before) : undefined,
        about
          ? or(
              eq(email, cleanEmail(about)),
              arrayOverlaps(subjects, [about, about.toUpperCase(), about.toLowerCase()]),
            )
          : undefined,
      ),
    )
    .orderBy(desc(id))
    .limit(pageSize + 1);
  const entries = rows.slice(0, pageSize);
  return { entries, nextBefore: rows.length > pageSize ? entries.at(-1)?.id : undefined };
}
