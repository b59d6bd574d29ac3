import { and, eq, lte, not } from "drizzle-orm";
import { z } from "zod";
import { minutesAfter, minutesPerDay } from "@/lib/core/brussels-time";
import type { Platform, Store } from "@/lib/platform/context";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { comingYear, lockSpots, replaceClosures, wouldReopenAsEmpty } from "./automatic-closures";
import { type CalendarProblem, calendarError, problemOf } from "./calendar-problem";
import { tellNewClashes } from "./clashes";
import { fetchCalendar } from "./fetch-calendar";
import { calendarLimits } from "./limits";
import { addressOf, type CalendarChoice, findOwnCalendar, isSaved, lockCalendar } from "./own-calendars";
import { type Reading, readCalendar } from "./read-calendar";
import { type LinkedCalendarRow, linkedCalendars } from "./tables";

type Context = Pick<Platform, "db" | "clock" | "settings">;

const calendarPayload = z.object({ calendarId: z.string() });
export const syncCalendarJob = defineJob("sync-calendar", calendarPayload);
export const failureMailJob = defineJob("mail-calendar-failure", calendarPayload);

const syncRate: RateRule = { name: "calendar-sync", limit: 10, windowSeconds: 600, shared: true };

/** Makes a calendar's closures what it says now. If it cannot be read, they stay, and the answer says why. */
export async function syncCalendar(
  context: Context,
  { calendarId }: { calendarId: string },
): Promise<CalendarProblem | undefined> {
  const { db, clock } = context;
  const isThis = eq(linkedCalendars.id, calendarId);
  const [calendar] = await db.select().from(linkedCalendars).where(and(isThis, isSaved));
  if (!calendar) return undefined;
  const checkedAt = clock.now();
  const reading = await tryReading(context, calendar);

  return db.transaction(async (tx) => {
    const store = { db: tx, clock };
    const { ownerId } = calendar;
    const spotIds = await lockSpots(tx, ownerId, calendar.spotIds);
    const current = await lockCalendar(tx, calendarId);
    // A try that began later has overtaken this one.
    if (!current || current.checkedAt > checkedAt) return current?.problem ?? undefined;
    if (typeof reading === "string") return recordFailure(store, { ...current, checkedAt }, reading);
    if (await wouldReopenAsEmpty(store, calendarId, reading))
      return recordFailure(store, { ...current, checkedAt }, "empty");

    await replaceClosures(store, spotIds, { source: "calendar", calendarId }, reading.occurrences);
    await tellNewClashes(store, { ownerId, source: "calendar", spotIds }, reading.occurrences);
    await tx
      .update(linkedCalendars)
      .set({ checkedAt, syncedAt: checkedAt, problem: null, failingSince: null, failureMailedAt: null })
      .where(isThis);
    return undefined;
  });
}

async function tryReading(context: Context, calendar: LinkedCalendarRow): Promise<Reading | CalendarProblem> {
  try {
    const file = await fetchCalendar(await addressOf(context, calendar));
    return await readCalendar(file, calendar.filter, comingYear(context.clock.now()));
  } catch (error) {
    const problem = problemOf(error);
    if (!problem) throw error;
    return problem;
  }
}

/** She is mailed once, and again only after it has worked in between. */
async function recordFailure({ db }: Store, calendar: LinkedCalendarRow, problem: CalendarProblem) {
  const { id, checkedAt, failureMailedAt } = calendar;
  const failingSince = calendar.failingSince ?? checkedAt;
  const isDue = !failureMailedAt && minutesAfter(failingSince, calendarLimits.failingHours * 60) <= checkedAt;
  await db
    .update(linkedCalendars)
    .set({ checkedAt, problem, failingSince, failureMailedAt: isDue ? checkedAt : failureMailedAt })
    .where(eq(linkedCalendars.id, id));
  if (isDue) await enqueue(db, failureMailJob, { calendarId: id });
  return problem;
}

/** Syncs while she waits, and throws what went wrong. */
export async function syncNow(context: Context, choice: CalendarChoice): Promise<void> {
  const { id, ownerId } = await findOwnCalendar(context.db, choice);
  await limitRate(context, syncRate, ownerId);
  const problem = await syncCalendar(context, { calendarId: id });
  if (problem) throw calendarError(problem);
}

/** Reopens what a failing calendar still keeps closed. It stays linked, and closes again once it can be read. */
export function reopenCalendarDays({ db, clock }: Store, choice: CalendarChoice): Promise<void> {
  return db.transaction(async (tx) => {
    const { id, ownerId, spotIds } = await findOwnCalendar(tx, choice);
    const locked = await lockSpots(tx, ownerId, spotIds);
    await replaceClosures({ db: tx, clock }, locked, { source: "calendar", calendarId: id }, []);
    // A calendar that is really empty has then nothing wrong with it.
    await tx
      .update(linkedCalendars)
      .set({ problem: null, failingSince: null, failureMailedAt: null })
      .where(and(eq(linkedCalendars.id, id), eq(linkedCalendars.problem, "empty")));
  });
}

/** Queues each calendar that is due, and forgets previews that were never saved. */
export async function sweepCalendars({ db, clock }: Store): Promise<void> {
  const olderThan = (minutes: number) => lte(linkedCalendars.checkedAt, minutesAfter(clock.now(), -minutes));
  await db.delete(linkedCalendars).where(and(not(isSaved), olderThan(minutesPerDay)));
  const due = await db
    .select({ id: linkedCalendars.id })
    .from(linkedCalendars)
    .where(and(isSaved, olderThan(calendarLimits.syncMinutes)))
    .orderBy(linkedCalendars.checkedAt);
  for (const { id } of due) await enqueue(db, syncCalendarJob, { calendarId: id }, { key: `calendar:${id}` });
}
