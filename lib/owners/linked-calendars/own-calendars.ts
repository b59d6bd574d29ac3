import { and, eq, isNull } from "drizzle-orm";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { openSealed, sealText } from "@/lib/platform/sealed-text";
import { asId } from "../own-spots";
import { parseCalendarAddress } from "./calendar-address";
import { calendarError } from "./calendar-problem";
import { type LinkedCalendarRow, linkedCalendars } from "./tables";

export interface CalendarChoice {
  actor: Actor;
  calendar_id?: unknown;
}

export const isSaved = isNull(linkedCalendars.preview);

/** A saved calendar or a preview. Someone else's looks like one that does not exist. */
export async function findOwnCalendar(db: Database, choice: CalendarChoice): Promise<LinkedCalendarRow> {
  const hers = eq(linkedCalendars.ownerId, userIdOf(choice.actor));
  const [calendar] = await db
    .select()
    .from(linkedCalendars)
    .where(and(hers, eq(linkedCalendars.id, asId(choice.calendar_id))));
  if (!calendar) throw new AppError("not_found", "linked_calendar");
  return calendar;
}

export function listSavedCalendars(db: Database, ownerId: string): Promise<LinkedCalendarRow[]> {
  return db
    .select()
    .from(linkedCalendars)
    .where(and(eq(linkedCalendars.ownerId, ownerId), isSaved))
    .orderBy(linkedCalendars.name, linkedCalendars.id);
}

/** As it is now, or undefined if it was removed. Lock its spots first. */
export async function lockCalendar(db: Database, id: string): Promise<LinkedCalendarRow | undefined> {
  const [calendar] = await db.select().from(linkedCalendars).where(eq(linkedCalendars.id, id)).for("update");
  return calendar;
}

type Context = Pick<Platform, "settings">;

const purpose = "calendar addresses";

export const sealAddress = ({ settings }: Context, address: URL) => sealText(settings, purpose, address.href);

/** Judged anew, so that an address from the demo is not fetched in production. */
export async function addressOf({ settings }: Context, calendar: LinkedCalendarRow): Promise<URL> {
  const address = await openSealed(settings, purpose, calendar.address);
  if (!address) throw calendarError("address_lost");
  return parseCalendarAddress(address, settings);
}
