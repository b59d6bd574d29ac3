import type { Actor, Role } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";

export function isStaff(actor: Actor, ...roles: Role[]): boolean {
  return (
    actor.kind === "operator" || (actor.kind === "user" && roles.some((role) => actor.roles.includes(role)))
  );
}

export function requireStaff(actor: Actor, ...roles: Role[]): void {
  if (!isStaff(actor, ...roles)) throw new AppError("forbidden", "general");
}
