import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import type { z } from "zod";
import { OperatorError } from "@/lib/platform/operator-error";
import { environmentSchema } from "@/lib/platform/settings";

const givenSchema = environmentSchema.partial({ PUBLIC_URL: true, APP_SECRET: true });

/** What the operator set. The demo fills in the rest. */
export type Environment = z.output<typeof givenSchema>;

/** Environment variables over `.env` in the working directory. An empty one counts as unset. */
function variables(): Record<string, string | undefined> {
  const file = existsSync(".env") ? parseEnv(new TextDecoder().decode(readFileSync(".env"))) : {};
  return Object.fromEntries(Object.entries({ ...file, ...process.env }).filter(([, value]) => value?.trim()));
}

export const neededInProduction = [
  "PUBLIC_URL",
  "APP_SECRET",
  "DATABASE_URL",
  "STRIPE_SECRET_KEY",
  "STRIPE_WEBHOOK_SECRET",
  "SMTP_URL",
  "OPERATOR_NAME",
  "OPERATOR_EMAIL",
  "MAP_STYLE_URL",
] as const;

/** Where a name alone does not say what to give. */
const purposes: Partial<Record<keyof Environment, string>> = {
  OPERATOR_NAME: "The terms name you as the party that runs the site.",
  OPERATOR_EMAIL: "Failed refunds, disputes and people's replies go there.",
  MAP_STYLE_URL:
    "Owners need streets to place a pin. A free style is https://tiles.openfreemap.org/styles/liberty",
};

/** One of these without the others would leave photos on this machine, or fail at the first one. */
const bucketNames = ["S3_ENDPOINT", "S3_BUCKET", "S3_ACCESS_KEY_ID", "S3_SECRET_ACCESS_KEY"] as const;

/** Half a key would leave invoices to the mail, without a word. */
const peppolNames = ["RECOMMAND_API_KEY", "RECOMMAND_API_SECRET"] as const;

/** The settings that are valid, and a sentence for each fault. None repeats a value, which may be a secret. */
export function inspectEnvironment(required: readonly (keyof Environment)[] = []) {
  const given = variables();
  const begun = [bucketNames, peppolNames].filter((names) => names.some((name) => given[name]));
  const needed = [...required, ...begun.flat()];
  const issues = givenSchema.safeParse(given).error?.issues ?? [];
  const valid = Object.entries(given).filter(([name]) => !issues.some(({ path }) => path[0] === name));
  return {
    environment: givenSchema.parse(Object.fromEntries(valid)),
    faults: [
      ...needed
        .filter((name) => !given[name])
        .map((name) => `${name} is missing. ${purposes[name] ?? ""}`.trim()),
      ...issues.map(({ path, message }) => `${String(path[0])} is not valid. ${message}.`),
    ],
  };
}

/** Refuses with every fault at once. */
export function readEnvironment<Required extends keyof Environment = never>(
  required: readonly Required[] = [],
) {
  const { environment, faults } = inspectEnvironment(required);
  if (faults.length > 0)
    throw new OperatorError(
      ["Correct these settings, in the environment or in .env:", ...faults].join("\n  "),
    );
  return environment as Environment & { [Name in Required]: NonNullable<Environment[Name]> };
}
