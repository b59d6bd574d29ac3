import { and, eq } from "drizzle-orm";
import { calendarEntries, writeCalendar } from "@/lib/bookings/calendar-events";
import { isSecret } from "@/lib/bookings/find-booking";
import { bookings } from "@/lib/bookings/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { dayMs } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import type { Platform } from "@/lib/platform/context";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import { limitRate } from "@/lib/platform/rate-limit";
import { translator } from "@/lib/platform/translator";
import { calendarFeeds } from "../tables";
import { lastsBeyond, selectOwnerBookings } from "./owner-bookings";

type Context = Pick<Platform, "db" | "settings">;

const feedRate = { name: "calendar-feed", limit: 30, windowSeconds: 60 };
const refreshSeconds = 3600;
const daysBack = 35;

/** Her paid bookings as iCalendar. Calendars get shared, so it holds no code, pass, address or amount. */
export async function getFeed(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: { file: string },
): Promise<string> {
  const secret = input.file.replace(/\.ics$/, "");
  const [feed] = isSecret(secret)
    ? await context.db.select().from(calendarFeeds).where(eq(calendarFeeds.secret, secret))
    : [];
  if (!feed) throw new AppError("not_found", "general");
  const { ownerId, language } = feed;
  await limitRate(context, feedRate, ownerId);

  const now = context.clock.now();
  const since = new Date(now.getTime() - daysBack * dayMs);
  const paid = await selectOwnerBookings(
    context,
    { kind: "user", userId: ownerId, roles: [] },
    and(eq(bookings.status, "confirmed"), lastsBeyond(since)),
  );
  return writeCalendar(language, {
    name: translator(language)("calendar.feed.name"),
    ttl: refreshSeconds,
    events: paid.flatMap(({ reference, spotName, plate, stay, lastDay, sequence }) => {
      const event = {
        stamp: now,
        sequence,
        summary: `${spotName} · ${plate}`,
        description: `${formatStay(stay, language)}\n${reference}`,
      };
      return calendarEntries({ stay, lastDay })
        .filter(({ times }) => times.end > since)
        .map(({ idSuffix, times }) => ({ id: `owner-${reference}${idSuffix}@oprit`, ...event, ...times }));
    }),
  });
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
