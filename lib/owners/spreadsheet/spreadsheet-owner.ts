import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { emailInput, parseInput } from "@/lib/core/input";

export interface OwnerChoice {
  actor: Actor;
  /** An e-mail address. Only the operator may name one; a user works on her own spots. */
  owner?: unknown;
}

export function chosenOwner({ actor, owner }: OwnerChoice): { id: string } | { email: string } {
  if (actor.kind === "operator")
    return { email: parseInput(z.object({ owner: emailInput }), { owner }).owner };
  if (actor.kind === "user" && owner === undefined) return { id: actor.userId };
  throw new AppError("forbidden", "general");
}
