import { lt } from "drizzle-orm";
import { dayMs } from "@/lib/core/brussels-time";
import type { Platform } from "../context";
import { mcpCalls } from "./tables";

export const callsKeptDays = 30;

export async function eraseOldCalls({ db, clock }: Pick<Platform, "db" | "clock">): Promise<void> {
  await db.delete(mcpCalls).where(lt(mcpCalls.at, new Date(clock.now().getTime() - callsKeptDays * dayMs)));
}
