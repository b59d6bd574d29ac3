import type { StayInput } from "@/lib/core/parse-stay";
import { periodOf, type Stay } from "@/lib/core/stay";
import { setClosed } from "@/lib/listings/availability/closures";
import type { Store } from "@/lib/platform/context";
import { lockChosenSpots, type SpotChoice } from "./chosen-spots";
import { parseClosure } from "./closure-period";

/** Takes a period out of the spots' closures. Their weekly hours still apply. */
export function reopenSpots({ db, clock }: Store, input: SpotChoice & StayInput): Promise<Stay> {
  return db.transaction(async (tx) => {
    const spotIds = await lockChosenSpots(tx, input);
    const reopened = parseClosure(input, clock.now());
    for (const id of spotIds) await setClosed(tx, id, periodOf(reopened), false);
    return reopened;
  });
}
