import { and, eq, inArray, sql } from "drizzle-orm";
import { calendarEntries, calendarSequence, streamCalendar } from "@/lib/bookings/calendar-events";
import { isSecret } from "@/lib/bookings/find-booking";
import { bookings } from "@/lib/bookings/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { dayMs } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { spots } from "@/lib/listings/tables";
import type { Platform, Store } from "@/lib/platform/context";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import { inBatches } from "@/lib/platform/in-batches";
import { limitRate } from "@/lib/platform/rate-limit";
import { translator } from "@/lib/platform/translator";
import { calendarFeeds } from "../tables";
import { lastsBeyond, spotName } from "./owner-bookings";

type Context = Pick<Platform, "db" | "settings">;

const feedRate = { name: "calendar-feed", limit: 30, windowSeconds: 60 };
const refreshSeconds = 3600;
const daysBack = 35;

/** Her paid bookings as iCalendar. Calendars get shared, so it holds no code, pass, address or amount. */
export async function getFeed(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: { file: string },
): Promise<AsyncIterable<string>> {
  const secret = input.file.replace(/\.ics$/, "");
  const [feed] = isSecret(secret)
    ? await context.db.select().from(calendarFeeds).where(eq(calendarFeeds.secret, secret))
    : [];
  if (!feed) throw new AppError("not_found", "general");
  const { ownerId, language } = feed;
  await limitRate(context, feedRate, ownerId);

  const calendar = { name: translator(language)("calendar.feed.name"), ttl: refreshSeconds };
  return streamCalendar(language, calendar, eachEvent(context, ownerId, language));
}

async function* eachEvent({ db, clock }: Store, ownerId: string, language: Language) {
  const now = clock.now();
  const since = new Date(now.getTime() - daysBack * dayMs);
  const { id, reference, plate, stay, lastDay, startsAt } = bookings;
  const ids = db
    .select({ key: id })
    .from(bookings)
    .where(and(eq(bookings.ownerId, ownerId), eq(bookings.status, "confirmed"), lastsBeyond(since)))
    .orderBy(startsAt, id);
  // The event bears the spot's name, so it changes with the listing too.
  const sequence = sql<number>`${calendarSequence}
    + greatest(0, ceil(extract(epoch from ${spots.updatedAt} - ${bookings.createdAt})))::integer`;
  const read = (some: string[]) =>
    db
      .select({ reference, spotName, plate, stay, lastDay, sequence })
      .from(bookings)
      .leftJoin(spots, eq(spots.id, bookings.spotId))
      .where(inArray(id, some))
      .orderBy(startsAt, id);
  // A lot's bookings share their stays, and writing one out is the slowest step.
  const written = new Map<string, string>();
  for await (const booking of inBatches(db, ids, read)) {
    const key = JSON.stringify(booking.stay);
    if (!written.has(key)) written.set(key, formatStay(booking.stay, language));
    const event = {
      stamp: now,
      sequence: booking.sequence,
      summary: `${booking.spotName} · ${booking.plate}`,
      description: `${written.get(key)}\n${booking.reference}`,
    };
    for (const { idSuffix, times } of calendarEntries(booking))
      if (times.end > since) yield { id: `owner-${booking.reference}${idSuffix}@oprit`, ...event, ...times };
  }
}

/** Nothing, until she has asked for one. */
export async function findFeedLink(context: Context, input: { actor: Actor }): Promise<string | undefined> {
  return feedLinkOf(context, userIdOf(input.actor));
}

export async function feedLinkOf({ db, settings }: Context, ownerId: string): Promise<string | undefined> {
  const [feed] = await db.select().from(calendarFeeds).where(eq(calendarFeeds.ownerId, ownerId));
  return feed && `${settings.PUBLIC_URL}/api/calendars/${feed.secret}.ics`;
}

/** Makes her link. An earlier one stops working. */
export async function renewFeedLink(
  { db }: Context,
  input: { actor: Actor; language: Language },
): Promise<void> {
  const feed = { ownerId: userIdOf(input.actor), secret: randomSecret(), language: input.language };
  await db
    .insert(calendarFeeds)
    .values(feed)
    .onConflictDoUpdate({ target: calendarFeeds.ownerId, set: feed });
}

export async function removeFeedLink({ db }: Context, input: { actor: Actor }): Promise<void> {
  await db.delete(calendarFeeds).where(eq(calendarFeeds.ownerId, userIdOf(input.actor)));
}
