import { describe } from "vitest";
import { servers } from "./servers";

/** A suite that needs a real server. Without it the suite is skipped by name, and in CI it fails. */
export function describeWith(server, name, suite) {
  const title = `${name} (needs ${server})`;
  if (server === "PostgreSQL" ? process.env.TEST_DATABASE_URL : servers[server])
    return describe(title, suite);
  if (process.env.CI) throw new Error(`${server} is missing, and CI may not skip “${name}”.`);
  return describe.skip(title, suite);
}
