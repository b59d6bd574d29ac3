import { eq } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import type { Period } from "@/lib/core/stay";
import { type Database, violatedConstraint } from "@/lib/platform/database";
import { occupancies } from "./tables";

/** Takes one space under the caller's id. The database refuses it when none is left, whoever races. */
export async function takeSpace(
  db: Database,
  claim: { id: string; spotId: string; during: Period },
): Promise<void> {
  await unlessFull(db, (tx) => tx.insert(occupancies).values({ ...claim, kind: "booking" }));
}

/** Lengthens or shortens a taken space. Only the time gained has to be free. */
export async function resizeSpace(db: Database, id: string, during: Period): Promise<void> {
  await unlessFull(db, (tx) => tx.update(occupancies).set({ during }).where(eq(occupancies.id, id)));
}

export async function releaseSpace(db: Database, id: string): Promise<void> {
  await db.delete(occupancies).where(eq(occupancies.id, id));
}

/** Runs under a savepoint, so that the caller's transaction can go on after a refusal. */
async function unlessFull(db: Database, write: (tx: Database) => Promise<unknown>): Promise<void> {
  try {
    await db.transaction(write);
  } catch (error) {
    if (violatedConstraint(error) === "occupancy_within_capacity")
      throw new AppError("spot_unavailable", "taken");
    throw error;
  }
}
