import { jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant, period } from "@/lib/platform/columns";
import type { CalendarProblem } from "./calendar-problem";
import type { EventFilter } from "./event-filter";
import type { Occurrence } from "./read-calendar";

/** A calendar that closes an owner's spots, or the preview of one. A change replaces the row. */
export const linkedCalendars = pgTable("linked_calendars", {
  id: text().primaryKey(),
  ownerId: text().notNull(),
  /** Encrypted. */
  address: text().notNull(),
  /** The provider or the host. */
  name: text().notNull(),
  spotIds: text().array().notNull(),
  filter: jsonb().$type<EventFilter>().notNull(),
  /** What it would close, until she has saved it. */
  preview: jsonb().$type<Occurrence[]>(),
  /** The calendar that a preview is a change to. */
  replaces: text(),
  /** When the last try began, and the last one that worked. */
  checkedAt: instant().notNull(),
  syncedAt: instant().notNull(),
  problem: text().$type<CalendarProblem>(),
  failingSince: instant(),
  failureMailedAt: instant(),
});

export type LinkedCalendarRow = typeof linkedCalendars.$inferSelect;

/** The spots that close on public holidays. */
export const holidaySpots = pgTable("holiday_spots", {
  spotId: text().primaryKey(),
});

/** An event or holiday that met a booking, of which the owner was told. */
export const toldClashes = pgTable("told_clashes", {
  bookingId: uuid().notNull(),
  event: text().notNull(),
  /** When it first does. */
  during: period().notNull(),
});
