import type { Actor, Role } from "@/lib/core/actor";
import type { Messages } from "@/lib/platform/translator";

interface StaffTab {
  /** Without the language. */
  path: string;
  label: keyof Messages["staff"]["tabs"];
  roles: Role[];
}

const staffTabs: StaffTab[] = [
  // In the order shown.
  { path: "/staff/support", label: "support", roles: ["support"] },
  { path: "/staff/listings", label: "listings", roles: ["support"] },
  { path: "/staff/reviews", label: "reviews", roles: ["support"] },
  { path: "/staff/finance", label: "finance", roles: ["finance"] },
  { path: "/staff/problems", label: "problems", roles: ["finance"] },
  { path: "/staff/exports", label: "exports", roles: ["finance"] },
  { path: "/staff/drafts", label: "drafts", roles: ["support", "finance"] },
  { path: "/staff/assistants", label: "assistants", roles: ["support", "finance"] },
  { path: "/staff/calls", label: "calls", roles: ["support", "finance"] },
  { path: "/staff/audit", label: "audit", roles: ["support", "finance"] },
];

export function staffTabsOf(actor: Actor): StaffTab[] {
  return staffTabs.filter(
    ({ roles }) => actor.kind === "user" && roles.some((role) => actor.roles.includes(role)),
  );
}

/** Where signing in leads when she was on her way to nowhere else. Without the language. */
export const homePathOf = (actor: Actor) => staffTabsOf(actor)[0]?.path ?? "/owner";
