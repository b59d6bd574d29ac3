import { z } from "zod";
import { emailInput, numeric, optional } from "@/lib/core/input";

const webAddress = z.url({ protocol: /^https?$/ }).transform((url) => url.replace(/\/+$/, ""));
const withDefault = (schema: z.ZodNumber, value: number) =>
  optional(numeric(schema)).transform((given) => given ?? value);

/** Every environment variable that Oprit reads, under its own name. */
export const environmentSchema = z.object({
  PUBLIC_URL: webAddress,
  APP_SECRET: z.string().min(32),
  DATABASE_URL: optional(z.string()),
  DATABASE_READ_URL: optional(z.string()),
  MEILI_URL: optional(webAddress),
  MEILI_KEY: optional(z.string()),
  STRIPE_SECRET_KEY: optional(z.string()),
  STRIPE_WEBHOOK_SECRET: optional(z.string()),
  SMTP_URL: optional(z.url({ protocol: /^smtps?$/ })),
  MAIL_FROM: optional(z.string()),
  OPERATOR_EMAIL: optional(emailInput),
  S3_ENDPOINT: optional(webAddress),
  S3_BUCKET: optional(z.string()),
  S3_REGION: optional(z.string()),
  S3_ACCESS_KEY_ID: optional(z.string()),
  S3_SECRET_ACCESS_KEY: optional(z.string()),
  PHOTO_CDN_URL: optional(webAddress),
  MAP_STYLE_URL: optional(z.url({ protocol: /^https?$/ })),
  TRUSTED_PROXIES: optional(z.string()),
  COMMISSION_PERCENT: withDefault(z.number().min(0).max(100), 15),
  HOLD_MINUTES: withDefault(z.number().positive().max(30), 15),
  RATE_LIMITS: optional(z.enum(["on", "off"])),
  LOG_LEVEL: optional(z.enum(["debug", "info", "warn", "error", "silent"])),
});

/** The environment, and what the launcher decided. */
export interface Settings extends z.output<typeof environmentSchema> {
  mode: "demo" | "production";
  /** Absolute. */
  dataDir: string;
  /** Where the demo's payment sandbox and inbox listen. No environment variable can set these. */
  sandboxUrl?: string;
  inboxUrl?: string;
}
