import { bit, doublePrecision, integer, jsonb, pgTable, point, text, uuid } from "drizzle-orm/pg-core";
import type { Language } from "@/lib/core/language";
import type { DatePrice } from "@/lib/core/price-stay";
import type { ListingStatus, SpotFeature, SpotType } from "@/lib/core/spot";
import { instant } from "@/lib/platform/columns";

export const spots = pgTable("spots", {
  id: text().primaryKey(),
  ownerId: text().notNull(),
  reference: text().notNull(),
  status: text().$type<ListingStatus>().notNull(),
  name: text().notNull(),
  type: text().$type<SpotType>().notNull(),
  description: text(),
  street: text().notNull(),
  postcode: text().notNull(),
  city: text().notNull(),
  /** The public point, and its projection. The true one is in `spotSecrets`. */
  latitude: doublePrecision().notNull(),
  longitude: doublePrecision().notNull(),
  position: point({ mode: "xy" }).notNull(),
  spaces: integer().notNull(),
  dayPrice: integer().notNull(),
  hourPrice: integer(),
  weekendPrice: integer(),
  weekPrice: integer(),
  monthPrice: integer(),
  datePrices: jsonb().$type<DatePrice[]>(),
  weeklyHours: bit({ dimensions: 672 }).notNull(),
  noticeMinutes: integer().notNull().default(0),
  maxLengthCm: integer(),
  maxWidthCm: integer(),
  maxHeightCm: integer(),
  features: text().array().$type<SpotFeature[]>().notNull().default([]),
  photoKeys: text().array().notNull().default([]),
  /** Of the visible reviews. A trigger keeps them. */
  ratingCount: integer().notNull().default(0),
  ratingSum: integer().notNull().default(0),
  createdAt: instant().notNull().defaultNow(),
  updatedAt: instant().notNull().defaultNow(),
});

export const spotSecrets = pgTable("spot_secrets", {
  spotId: text().primaryKey(),
  houseNumber: text(),
  latitude: doublePrecision().notNull(),
  longitude: doublePrecision().notNull(),
  directions: text(),
  accessCode: text(),
  /** When the owner declared on the website that she may let the spot. */
  declaredAt: instant(),
  /** The listing on a partner's site from which she imported it. */
  sourceUrl: text(),
  /** For the yearly report to the tax office. */
  landRegisterNumber: text(),
});

/** What a booking's pass said when its listing moved to another address. */
export const keptAccess = pgTable("kept_access", {
  bookingId: uuid().primaryKey(),
  spotId: text().notNull(),
  street: text().notNull(),
  houseNumber: text(),
  postcode: text().notNull(),
  city: text().notNull(),
  latitude: doublePrecision().notNull(),
  longitude: doublePrecision().notNull(),
  directions: text(),
  accessCode: text(),
});

export type SpotRow = typeof spots.$inferSelect;

export const reviews = pgTable("reviews", {
  bookingId: uuid().primaryKey(),
  spotId: text().notNull(),
  rating: integer().notNull(),
  comment: text(),
  language: text().$type<Language>().notNull(),
  createdAt: instant().notNull(),
  /** Set by staff. A hidden review is neither shown nor counted. */
  hiddenAt: instant(),
});
