import { z } from "zod";
import { emailInput, numeric, optional, phoneInput } from "@/lib/core/input";
import { splitByHost } from "./postgres/hosts";

const webUrl = z.url({ protocol: /^https?$/, error: "Give an address that starts with https:// or http://" });
const webAddress = webUrl.transform((url) => url.replace(/\/+$/, ""));
const siteAddress = webAddress.refine(
  (url) => /^https?:\/\/[^/?#@]+$/i.test(url),
  "Give an address without a path, such as https://parking.example.com",
);
const encodePassword = "Percent-encode any # / or ? in its password";
const databaseAddress = z
  .string()
  .regex(/^postgres(ql)?:\/\//, { error: "Give an address that starts with postgres://", abort: true })
  // The address of a Unix socket has a user but no host.
  .refine(
    (address) => splitByHost(address).every((url) => URL.canParse(url.replace("@/", "@localhost/"))),
    encodePassword,
  );
const addressRanges = z
  .string()
  .transform((list) => list.split(/[\s,]+/).filter(Boolean))
  .pipe(
    z.array(
      z.union(
        [z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.enum(["loopback", "linklocal", "uniquelocal"])],
        {
          error: "Give IP addresses or ranges, such as 10.0.0.0/8, with commas between them",
        },
      ),
    ),
  );
const withDefault = (schema: z.ZodNumber, value: number) =>
  optional(numeric(schema)).transform((given) => given ?? value);
function wholeNumberUpTo(highest: number) {
  const advice = `Give a whole number from 1 to ${highest}`;
  return optional(numeric(z.number(advice).int(advice).min(1, advice).max(highest, advice)));
}

/** Every environment variable that Oprit reads, under its own name. */
export const environmentSchema = z.object({
  PUBLIC_URL: siteAddress,
  APP_SECRET: z.string().min(32, "Give at least 32 random characters"),
  DATABASE_URL: optional(databaseAddress),
  DATABASE_READ_URL: optional(databaseAddress),
  MEILI_URL: optional(webAddress),
  MEILI_KEY: optional(z.string()),
  STRIPE_SECRET_KEY: optional(z.string().regex(/^[sr]k_/, "Give the key that starts with sk_ or rk_")),
  STRIPE_WEBHOOK_SECRET: optional(
    z.string().startsWith("whsec_", "Give the signing secret, which starts with whsec_"),
  ),
  SMTP_URL: optional(
    z.url({
      protocol: /^smtps?$/,
      error: `Give an address that starts with smtps:// or smtp://. ${encodePassword}`,
    }),
  ),
  MAIL_FROM: optional(z.string().includes("@", "Give an e-mail address, alone or as Name <address>")),
  OPERATOR_EMAIL: optional(emailInput),
  OPERATOR_PHONE: optional(
    z.string().refine((phone) => phoneInput.safeParse(phone).success, "Give a phone number"),
  ),
  OPERATOR_NAME: optional(z.string()),
  OPERATOR_ADDRESS: optional(z.string()),
  OPERATOR_COMPANY_NUMBER: optional(z.string()),
  RECOMMAND_API_KEY: optional(z.string()),
  RECOMMAND_API_SECRET: optional(z.string()),
  RECOMMAND_URL: optional(siteAddress),
  OPENAI_APPS_CHALLENGE: optional(z.string()),
  S3_ENDPOINT: optional(webAddress),
  S3_BUCKET: optional(z.string()),
  S3_REGION: optional(z.string()),
  S3_ACCESS_KEY_ID: optional(z.string()),
  S3_SECRET_ACCESS_KEY: optional(z.string()),
  PHOTO_CDN_URL: optional(webAddress),
  MAP_STYLE_URL: optional(webUrl),
  GEOCODER_URL: optional(webAddress.transform((url) => url.replace(/\/api$/, ""))),
  TRUSTED_PROXIES: optional(addressRanges),
  COMMISSION_PERCENT: withDefault(z.number("Give a number from 0 to 100, without %").min(0).max(100), 15),
  HOLD_MINUTES: withDefault(
    z.number("Give a number of minutes above 0 and at most 30").positive().max(30),
    15,
  ),
  PROCESSES: wholeNumberUpTo(256),
  METRICS_PORT: wholeNumberUpTo(65_535),
  METRICS_HOST: optional(z.union([z.ipv4(), z.ipv6()], { error: "Give an IP address of this machine" })),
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
