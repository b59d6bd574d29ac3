import { z } from "zod";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { parseInput } from "@/lib/core/input";
import type { Database } from "@/lib/platform/database";
import { findOwnSpot } from "../find-own-spot";
import { calendarLimits } from "./calendar-limits";

export interface SpotChoice {
  actor: Actor;
  /** One id or a list. */
  spot_id?: unknown;
}

const choiceInput = z.object({ spot_id: z.array(z.string()).min(1).max(calendarLimits.spots) });

/** Locks the chosen spots, all of which must be the actor's. The fixed order rules out a deadlock. */
export async function lockChosenSpots(db: Database, { actor, spot_id = [] }: SpotChoice): Promise<string[]> {
  userIdOf(actor);
  const ids = [...new Set(parseInput(choiceInput, { spot_id: [spot_id].flat() }).spot_id)].sort();
  for (const id of ids) await findOwnSpot({ db }, actor, id, { lock: true });
  return ids;
}
