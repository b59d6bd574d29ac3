import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import type { Actor, Role, UserActor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { FormValues } from "@/lib/core/form-state";
import { bookingFilePath, listingFilePath, problemsPath } from "@/lib/core/links";
import type { Messages } from "@/lib/platform/translator";
import { currentActor, requireUser } from "./session";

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

/** For a staff page: a visitor signs in first, and to anyone without one of the roles the page does not exist. */
export async function requireRole(path: string, ...roles: Role[]): Promise<UserActor> {
  const actor = await requireUser(path);
  if (!roles.some((role) => actor.roles.includes(role))) throw new AppError("not_found", "general");
  return actor;
}

/** A page's `generateMetadata`. The title names the tab and never a driver, since a browser keeps it. */
export const tabTitle = (tab: keyof Messages["staff"]["tabs"]) => async (): Promise<Metadata> => {
  const [t, actor] = await Promise.all([getTranslations(), currentActor()]);
  const isOpen = staffTabsOf(actor).some(({ label }) => label === tab);
  return { title: t(isOpen ? `staff.tabs.${tab}` : "site.notFound") };
};

/** The page of what an action is about, to which it goes back. */
export function subjectPath(role: Role, { reference, spot_id }: FormValues): string {
  if (role === "finance") return problemsPath;
  if (typeof reference === "string") return bookingFilePath(reference);
  return typeof spot_id === "string" ? listingFilePath(spot_id) : "/staff/support";
}
