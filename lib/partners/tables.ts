import { boolean, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "@/lib/platform/columns";
import type { Mapping } from "./mapping";

/** What a partner said when it last turned us away, which the next sign-in must answer. */
interface Challenge {
  scope?: string;
  resourceMetadataUrl?: string;
}

/** Other parking sites, whose MCP servers we call. */
export const partners = pgTable("partners", {
  id: text().primaryKey(),
  name: text().notNull(),
  url: text().notNull(),
  /** Null for another Oprit. */
  mapping: jsonb().$type<Mapping>(),
  /** Allowed besides those of the mapping. */
  photoHosts: text().array().notNull().default([]),
  /** Never asked whether it speaks the 2026 protocol. */
  legacy: boolean().notNull().default(false),
  /** Encrypted. */
  credentials: text(),
  challenge: jsonb().$type<Challenge>(),
  /** Until then, one request alone may spend the refresh token. */
  renewingUntil: instant(),
  createdAt: instant().notNull(),
});

export type Partner = typeof partners.$inferSelect;
