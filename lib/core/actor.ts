import { AppError } from "./app-error";

export const roles = ["support", "finance"] as const;
export type Role = (typeof roles)[number];

/** Who is asking. The entry point establishes it; the use case decides what she may do. */
export type Actor =
  | { kind: "visitor" }
  | {
      kind: "user";
      userId: string;
      roles: Role[];
      /** Only in a browser. Her roles are locked, and so absent from `roles`, until it has shown a passkey. */
      session?: { id: string; lockedRoles: Role[] };
    }
  /** Whoever runs the command line, and so already holds the database. */
  | { kind: "operator" };

export type UserActor = Extract<Actor, { kind: "user" }>;

/** For work on the actor's own things. Anyone who is not signed in is refused. */
export function userIdOf(actor: Actor): string {
  if (actor.kind !== "user") throw new AppError("forbidden", "signed_out");
  return actor.userId;
}

export function isStaff(actor: Actor, ...roles: Role[]): boolean {
  return (
    actor.kind === "operator" || (actor.kind === "user" && roles.some((role) => actor.roles.includes(role)))
  );
}

/** Whether her passkey would give her one of these roles. */
export function needsPasskey(actor: Actor, ...roles: Role[]): boolean {
  return actor.kind === "user" && roles.some((role) => actor.session?.lockedRoles.includes(role));
}

export function requireStaff(actor: Actor, ...roles: Role[]): void {
  if (!isStaff(actor, ...roles))
    throw new AppError("forbidden", needsPasskey(actor, ...roles) ? "passkey" : "general");
}
