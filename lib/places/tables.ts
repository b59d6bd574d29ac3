import { boolean, doublePrecision, integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import type { Names, PlaceKind } from "./place";

/** Imported places. The built-in ones are not stored. */
export const places = pgTable("places", {
  id: text().primaryKey(),
  kind: text().$type<PlaceKind>().notNull(),
  names: jsonb().$type<Names>().notNull(),
  aliases: jsonb().$type<string[]>().notNull(),
  latitude: doublePrecision().notNull(),
  longitude: doublePrecision().notNull(),
  importance: doublePrecision().notNull(),
  postcode: text(),
  municipality: jsonb().$type<Names>(),
  searchText: text().notNull(),
  rowCount: integer().notNull(),
  importId: text().notNull(),
});

const { id, kind, names, aliases, latitude, longitude, importance, postcode, municipality } = places;

/** Selects a `KnownPlace`. */
export const knownPlace = {
  id,
  kind,
  names,
  aliases,
  latitude,
  longitude,
  importance,
  postcode,
  municipality,
};

export const stationBoardings = pgTable("station_boardings", {
  name: text().primaryKey(),
  stationId: text().notNull(),
  weekdayBoardings: integer().notNull(),
});

export const placesRevision = pgTable("places_revision", {
  onlyRow: boolean().primaryKey().default(true),
  revision: text().notNull(),
});
