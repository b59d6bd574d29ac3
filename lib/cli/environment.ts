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

/** Refuses with every fault at once, and never repeats a value, which may be a secret. */
export function readEnvironment<Required extends keyof Environment = never>(required: Required[] = []) {
  const given = variables();
  const result = givenSchema.safeParse(given);
  const faults = [
    ...required.filter((name) => !given[name]).map((name) => `${name} is missing.`),
    ...(result.error?.issues ?? []).map(
      ({ path, message }) => `${String(path[0])} is not valid. ${message}.`,
    ),
  ];
  if (faults.length > 0)
    throw new OperatorError(
      ["Correct these settings, in the environment or in .env:", ...faults].join("\n  "),
    );
  return result.data as Environment & { [Name in Required]: NonNullable<Environment[Name]> };
}
