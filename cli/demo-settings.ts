import { randomUUID } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import type { Settings } from "@/lib/platform/settings";
import type { Environment } from "./environment";

export const defaultPort = 3000;

/** What a demo settled when it started: its address, and what its sandbox stands in for. */
type DemoChoices = Partial<Settings> & Pick<Settings, "PUBLIC_URL">;

const choicesFile = (dataDir: string) => path.join(dataDir, "demo.json");

/** Lets other commands make the same links and reach the same sandbox as this demo. */
export function rememberDemo(dataDir: string, choices: DemoChoices): void {
  renameSync(writeDraft(dataDir, JSON.stringify(choices, null, 2)), choicesFile(dataDir));
}

/** The environment, completed by the demo that last ran in this data directory. */
export function demoSettings(dataDir: string, environment: Environment): Settings {
  const choices: DemoChoices = existsSync(choicesFile(dataDir))
    ? JSON.parse(readFileSync(choicesFile(dataDir), "utf8"))
    : { PUBLIC_URL: `http://localhost:${defaultPort}` };
  return {
    ...choices,
    ...withoutUnset(environment),
    PUBLIC_URL: environment.PUBLIC_URL ?? choices.PUBLIC_URL,
    APP_SECRET: environment.APP_SECRET ?? storedSecret(dataDir),
    mode: "demo",
    dataDir,
  };
}

function withoutUnset(environment: Environment): Environment {
  return Object.fromEntries(
    Object.entries(environment).filter(([, value]) => value !== undefined),
  ) as Environment;
}

function storedSecret(dataDir: string): string {
  const file = path.join(dataDir, "secret");
  if (!existsSync(file)) {
    const draft = writeDraft(dataDir, randomSecret());
    try {
      // A link never replaces a file, so commands that start together agree on the first secret.
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, "utf8");
}

/** A private file to move into place, so that no other command reads half of it. */
function writeDraft(dataDir: string, content: string): string {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const draft = path.join(dataDir, `${randomUUID()}.tmp`);
  writeFileSync(draft, content, { mode: 0o600 });
  return draft;
}
