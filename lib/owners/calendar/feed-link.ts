import { eq } from "drizzle-orm";
import { type Actor, userIdOf } from "@/lib/core/actor";
import type { Language } from "@/lib/core/language";
import type { Platform } from "@/lib/platform/context";
import { randomSecret } from "@/lib/platform/random-id";
import { calendarFeeds } from "./tables";

type Context = Pick<Platform, "db" | "settings">;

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
