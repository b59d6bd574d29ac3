import { boolean, doublePrecision, integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import type { Coordinates } from "@/lib/core/geo";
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
  source: text(),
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

export const streetHouses = pgTable("street_houses", {
  streetId: text()
    .primaryKey()
    .references(() => places.id, { onDelete: "cascade" }),
  /** As `packHouses` writes them. */
  houses: text().notNull(),
});

export const placeSources = pgTable("place_sources", {
  name: text().primaryKey(),
  validator: text(),
  sha256: text().notNull(),
  url: text().notNull(),
});

/** The streets of one municipality in one postcode: their count, their middle, and the bounds of their points. */
export interface StreetArea extends Coordinates, Record<"south" | "north" | "west" | "east", number> {
  postcode: string;
  municipality: Names;
  streets: number;
}

/** Written by the database's `summarise_places`. */
export const placesSummary = pgTable("places_summary", {
  onlyRow: boolean().primaryKey().default(true),
  words: text().notNull(),
  streetAreas: jsonb().$type<StreetArea[]>().notNull(),
});
