import { and, eq, not } from "drizzle-orm";
import { z } from "zod";
import { userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, text } from "@/lib/core/input";
import type { Platform, Store } from "@/lib/platform/context";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { chosenSpotIds, findOwnSpot, type SpotChoice, withOwnerLock } from "../own-spots";
import { comingYear, lockSpots, replaceClosures, wouldReopenAsEmpty } from "./automatic-closures";
import { nameOfAddress, parseCalendarAddress } from "./calendar-address";
import { calendarError } from "./calendar-problem";
import { tellNewClashes } from "./clashes";
import { eventChoices, filterOf, maxWordsLength } from "./event-filter";
import { fetchCalendar } from "./fetch-calendar";
import { calendarLimits } from "./limits";
import {
  addressOf,
  type CalendarChoice,
  findOwnCalendar,
  isSaved,
  listSavedCalendars,
  sealAddress,
} from "./own-calendars";
import { readCalendar } from "./read-calendar";
import { linkedCalendars } from "./tables";

const previewRate: RateRule = { name: "calendar-preview", limit: 20, windowSeconds: 3600, shared: true };

const linkInput = z.object({
  address: optional(text(2000)),
  counts: z.enum(eventChoices),
  words: optional(text(maxWordsLength)),
});

/**
 * Reads a calendar and keeps what it would close, for `saveCalendar`. With `calendar_id` it is a change to that
 * one, whose address holds unless she gives another. Answers the preview's id.
 */
export async function previewCalendar(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: SpotChoice & CalendarChoice & { address?: unknown; counts?: unknown; words?: unknown },
): Promise<string> {
  const { db, clock, settings } = context;
  const ownerId = userIdOf(input.actor);
  const earlier = input.calendar_id ? await findOwnCalendar(db, input) : undefined;
  const replaces = earlier?.preview ? earlier.replaces : earlier?.id;
  if (!input.spot_id) throw new AppError("invalid_input", "calendar_no_spots");
  const spotIds = chosenSpotIds(input);
  for (const id of spotIds) await findOwnSpot(context, input.actor, id);
  const { address: pasted, counts, words } = parseInput(linkInput, input);
  const address = pasted
    ? parseCalendarAddress(pasted, settings)
    : earlier && (await addressOf(context, earlier));
  if (!address) throw calendarError("address");
  const filter = filterOf(counts, words);
  await requireRoom(context, ownerId, replaces);
  await limitRate(context, previewRate, ownerId);

  const now = clock.now();
  const reading = await readCalendar(await fetchCalendar(address), filter, comingYear(now));
  if (replaces && (await wouldReopenAsEmpty(context, replaces, reading))) throw calendarError("empty");
  const id = randomId(12);
  const sealed = await sealAddress(context, address);
  await withOwnerLock(context, ownerId, async (store) => {
    await store.db.delete(linkedCalendars).where(and(eq(linkedCalendars.ownerId, ownerId), not(isSaved)));
    await store.db.insert(linkedCalendars).values({
      id,
      ownerId,
      address: sealed,
      name: nameOfAddress(address),
      spotIds,
      filter,
      preview: reading.occurrences,
      replaces,
      checkedAt: now,
      syncedAt: now,
    });
  });
  return id;
}

async function requireRoom({ db }: Store, ownerId: string, replaces?: string | null): Promise<void> {
  const others = (await listSavedCalendars(db, ownerId)).filter(({ id }) => id !== replaces);
  if (others.length >= calendarLimits.perOwner)
    throw new AppError("invalid_input", "calendar_too_many", { params: { max: calendarLimits.perOwner } });
}

/** Closes exactly what the preview showed, and from then on follows the calendar. Saving twice is saving once. */
export function saveCalendar(context: Store, choice: CalendarChoice): Promise<void> {
  const ownerId = userIdOf(choice.actor);
  return withOwnerLock(context, ownerId, async (store) => {
    const { db } = store;
    const { id, preview, replaces, ...calendar } = await findOwnCalendar(db, choice);
    if (!preview) return;
    await requireRoom(store, ownerId, replaces);
    const replaced = (await listSavedCalendars(db, ownerId)).find((other) => other.id === replaces);
    const locked = await lockSpots(db, ownerId, [...calendar.spotIds, ...(replaced?.spotIds ?? [])]);
    const spotIds = locked.filter((spotId) => calendar.spotIds.includes(spotId));

    await db.update(linkedCalendars).set({ preview: null, replaces: null }).where(eq(linkedCalendars.id, id));
    if (replaced) await db.delete(linkedCalendars).where(eq(linkedCalendars.id, replaced.id));
    await replaceClosures(store, spotIds, { source: "calendar", calendarId: id }, preview);
    await tellNewClashes(store, { ownerId, source: "calendar", spotIds }, preview);
  });
}

/** Forgets the address. Its closures go with it. */
export function removeCalendar(context: Store, choice: CalendarChoice): Promise<void> {
  return withOwnerLock(context, userIdOf(choice.actor), async ({ db }) => {
    const { id, ownerId, spotIds } = await findOwnCalendar(db, choice);
    await lockSpots(db, ownerId, spotIds);
    await db.delete(linkedCalendars).where(eq(linkedCalendars.id, id));
  });
}
