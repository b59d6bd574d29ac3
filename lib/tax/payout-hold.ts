import { dayMs } from "@/lib/core/brussels-time";
import type { Store } from "@/lib/platform/context";
import { findProfile, missingDetails } from "./profile";
import type { TaxProfile } from "./tables";

export const holdTerms = {
  reminders: 2,
  daysBetweenMails: 20,
  /** After the first request. */
  daysUntilHold: 60,
  /** So that a last reminder that went out late can still be acted on. */
  daysAfterLastReminder: 7,
};

const daysAfter = (instant: Date, days: number) => instant.getTime() + days * dayMs;

/** When her payouts stop if she gives nothing, and the remaining reminders go out on time. */
export function holdStartOf(profile: TaxProfile | undefined): Date | undefined {
  if (!profile?.firstAskedAt || missingDetails(profile).length === 0) return undefined;
  const { firstAskedAt, remindedAt, reminders } = profile;
  const toLastReminder = Math.max(0, holdTerms.reminders - reminders) * holdTerms.daysBetweenMails;
  return new Date(
    Math.max(
      daysAfter(firstAskedAt, holdTerms.daysUntilHold),
      daysAfter(remindedAt ?? firstAskedAt, toLastReminder + holdTerms.daysAfterLastReminder),
    ),
  );
}

/** Time alone holds nothing: the request and both reminders must have been sent. */
export function isHeld(profile: TaxProfile | undefined, now: Date): boolean {
  const start = holdStartOf(profile);
  return start !== undefined && start <= now && (profile?.reminders ?? 0) >= holdTerms.reminders;
}

export const arePayoutsHeld = async ({ db, clock }: Store, ownerId: string) =>
  isHeld(await findProfile(db, ownerId), clock.now());

/** The mail about her missing details that she should get now, if any. */
export function dueRequest(profile: TaxProfile | undefined, now: Date) {
  if (missingDetails(profile).length === 0) return undefined;
  if (!profile?.firstAskedAt) return "request";
  if (profile.reminders >= holdTerms.reminders)
    return isHeld(profile, now) && !profile.holdMailedAt ? "held" : undefined;
  const next = daysAfter(profile.remindedAt ?? profile.firstAskedAt, holdTerms.daysBetweenMails);
  if (next > now.getTime()) return undefined;
  return profile.reminders + 1 < holdTerms.reminders ? "reminder" : "last_reminder";
}
