import { boolean, pgTable, text } from "drizzle-orm/pg-core";
import type { Role } from "@/lib/core/actor";
import type { Language } from "@/lib/core/language";
import { instant } from "@/lib/platform/columns";

export const record = () => ({
  id: text().primaryKey(),
  createdAt: instant().notNull().defaultNow(),
  updatedAt: instant().notNull().defaultNow(),
});

export const users = pgTable("users", {
  ...record(),
  email: text().notNull(),
  emailVerified: boolean().notNull().default(false),
  /** An owner gives her name and phone before she publishes. */
  name: text().notNull().default(""),
  phone: text(),
  image: text(),
  language: text().$type<Language>(),
});

export const userRoles = pgTable("user_roles", {
  userId: text().notNull(),
  role: text().$type<Role>().notNull(),
});

export const sessions = pgTable("sessions", {
  ...record(),
  userId: text().notNull(),
  token: text().notNull(),
  expiresAt: instant().notNull(),
  ipAddress: text(),
  userAgent: text(),
});

export const userCredentials = pgTable("user_credentials", {
  ...record(),
  userId: text().notNull(),
  accountId: text().notNull(),
  providerId: text().notNull(),
  accessToken: text(),
  refreshToken: text(),
  idToken: text(),
  accessTokenExpiresAt: instant(),
  refreshTokenExpiresAt: instant(),
  scope: text(),
  password: text(),
});

export const verifications = pgTable("verifications", {
  ...record(),
  identifier: text().notNull(),
  value: text().notNull(),
  expiresAt: instant().notNull(),
});
