import { lt } from "drizzle-orm";
import type { Platform } from "@/lib/platform/context";
import { sessions, verifications } from "./tables";

/** An unused code holds an address that may belong to nobody we know. */
export async function eraseLapsedSessions({ db, clock }: Pick<Platform, "db" | "clock">): Promise<void> {
  await db.delete(sessions).where(lt(sessions.expiresAt, clock.now()));
  await db.delete(verifications).where(lt(verifications.expiresAt, clock.now()));
}
