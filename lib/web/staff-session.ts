import type { Role, UserActor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { requireUser } from "./session";

/** For a staff page: a visitor signs in first, and to anyone without one of the roles the page does not exist. */
export async function requireRole(path: string, ...roles: Role[]): Promise<UserActor> {
  const actor = await requireUser(path);
  if (!roles.some((role) => actor.roles.includes(role))) throw new AppError("not_found", "general");
  return actor;
}
