import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import { passkeysPath, stepPath } from "@/lib/auth/passkeys/passkeys";
import { safeReturnPath } from "@/lib/auth/request-sign-in";
import {
  type Actor,
  roles as everyRole,
  isStaff,
  needsPasskey,
  type Role,
  type UserActor,
} from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { FormValues } from "@/lib/core/form-state";
import type { Language } from "@/lib/core/language";
import {
  bookingFilePath,
  dac7Path,
  documentsPath,
  listingFilePath,
  pagePath,
  periodsPath,
  problemsPath,
} from "@/lib/core/links";
import type { Messages } from "@/lib/platform/translator";
import { currentActor, requireUser } from "./session";

interface StaffTab {
  /** Without the language. */
  path: string;
  label: keyof Messages["staff"]["tabs"];
  roles: Role[];
  /** Pages of one group share a tab. */
  group?: keyof Messages["staff"]["groups"];
}

const staffTabs: StaffTab[] = [
  // In the order shown.
  { path: "/staff/support", label: "support", roles: ["support"] },
  { path: "/staff/listings", label: "listings", roles: ["support"] },
  { path: "/staff/reviews", label: "reviews", roles: ["support"] },
  { path: "/staff/finance", label: "finance", roles: ["finance"] },
  { path: "/staff/problems", label: "problems", roles: ["finance"] },
  { path: documentsPath, label: "documents", roles: ["finance"], group: "accounting" },
  { path: periodsPath, label: "periods", roles: ["finance"], group: "accounting" },
  { path: dac7Path(), label: "dac7", roles: ["finance"], group: "accounting" },
  { path: "/staff/finance/owners", label: "owners", roles: ["finance"], group: "accounting" },
  { path: "/staff/exports", label: "exports", roles: ["finance"], group: "accounting" },
  { path: "/staff/drafts", label: "drafts", roles: ["support", "finance"] },
  { path: "/staff/audit", label: "audit", roles: ["support", "finance"], group: "logs" },
  { path: "/staff/calls", label: "calls", roles: ["support", "finance"], group: "logs" },
  { path: "/staff/assistants", label: "assistants", roles: ["support", "finance"], group: "access" },
  { path: passkeysPath, label: "passkeys", roles: ["support", "finance"], group: "access" },
];

export function staffTabsOf(actor: Actor): StaffTab[] {
  return staffTabs.filter(
    ({ roles }) => actor.kind === "user" && roles.some((role) => actor.roles.includes(role)),
  );
}

/** Where signing in leads when she was on her way to nowhere else. Without the language. */
export const homePathOf = (actor: Actor) => staffTabsOf(actor)[0]?.path ?? "/owner";

const staffPages = /^\/\w+\/(staff|connect)([/?]|$)/;
const consoleDoor = /^\/\w+\/staff$/;

/**
 * Where a step of signing in leads. It is the page that she ends on, because the browser shows nothing when an
 * action redirects to a page that redirects again.
 */
export function pathAfterSignIn(actor: Actor, language: Language, given: unknown): string {
  const next = safeReturnPath(given);
  if (needsPasskey(actor, ...everyRole) && (!next || staffPages.test(next)))
    return pagePath(language, stepPath, { next });
  const isAtDoor = next && consoleDoor.test(next) && isStaff(actor, ...everyRole);
  return next && !isAtDoor ? next : pagePath(language, homePathOf(actor));
}

/** Like `requireUser`, and someone with one of the roles also shows her passkey first. */
export async function requireSecondStep(path: string, ...roles: Role[]): Promise<UserActor> {
  const [actor, language] = await Promise.all([requireUser(path), getLocale()]);
  if (needsPasskey(actor, ...roles))
    redirect(pagePath(language, stepPath, { next: pagePath(language, path) }));
  return actor;
}

/** For a staff page: she signs in first, and to anyone without one of the roles the page does not exist. */
export async function requireRole(path: string, ...roles: Role[]): Promise<UserActor> {
  const actor = await requireSecondStep(path, ...roles);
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
export function subjectPath(
  role: Role,
  { document_id, period, reference, spot_id, message_id, year }: FormValues,
): string {
  if (message_id && typeof year === "string") return dac7Path(year);
  if (role === "finance" && typeof period === "string") return pagePath(undefined, periodsPath, { period });
  if (document_id) return documentsPath;
  if (role === "finance") return problemsPath;
  if (typeof reference === "string") return bookingFilePath(reference);
  return typeof spot_id === "string" ? listingFilePath(spot_id) : "/staff/support";
}
