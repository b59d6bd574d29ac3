import { and, eq } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import type { Database } from "@/lib/platform/database";
import { type SpotRow, spots } from "./tables";

export async function findPublishedSpot(db: Database, id: unknown): Promise<SpotRow> {
  const [spot] =
    typeof id === "string" && /^[a-z0-9]{1,32}$/.test(id)
      ? await db
          .select()
          .from(spots)
          .where(and(eq(spots.id, id), eq(spots.status, "published")))
      : [];
  if (!spot) throw new AppError("not_found", "spot");
  return spot;
}
