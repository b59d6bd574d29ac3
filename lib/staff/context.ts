import type { Actor } from "@/lib/core/actor";
import type { Store } from "@/lib/platform/context";

/** `db` may be the caller's transaction. An entry point that serves an assistant says so and names it, for the audit log. */
export type StaffContext = Store & { via?: "assistant"; assistant?: string | null };

export type StaffInput<Name extends string = never> = { actor: Actor } & { [Key in Name]?: unknown };
