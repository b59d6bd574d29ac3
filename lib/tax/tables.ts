import { date, integer, pgTable, text } from "drizzle-orm/pg-core";
import type { Day } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import type { TaxStatus } from "@/lib/core/vat";
import { instant } from "@/lib/platform/columns";

export const legalForms = ["person", "company"] as const;

/** Who an owner is for the tax office. It outlives her account for as long as the law asks. */
export const taxProfiles = pgTable("tax_profiles", {
  ownerId: text().primaryKey(),
  status: text().$type<TaxStatus>(),
  /** A sole trader is a person. */
  legalForm: text().$type<(typeof legalForms)[number]>().notNull().default("person"),
  firstName: text(),
  lastName: text(),
  companyName: text(),
  enterpriseNumber: text(),
  /** Only she and finance see these two. A company has neither. */
  birthDate: date().$type<Day>(),
  taxNumber: text(),
  taxCountry: text().notNull().default("BE"),
  street: text(),
  postcode: text(),
  city: text(),
  country: text().notNull().default("BE"),
  iban: text(),
  /** When she agreed that Oprit writes invoices in her name. */
  agreedAt: instant(),
  /** Those that followed the first request for what is missing. All start anew once nothing is. */
  reminders: integer().notNull().default(0),
  firstAskedAt: instant(),
  remindedAt: instant(),
  holdMailedAt: instant(),
  /** The last years in which she was told of her turnover. */
  limitNearedIn: integer(),
  limitPassedIn: integer(),
  /** Set when she deletes her account, so that her last invoice and statement still reach her. */
  lastEmail: text(),
  lastLanguage: text().$type<Language>(),
  leftAt: instant(),
});

export type TaxProfile = typeof taxProfiles.$inferSelect;
