import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { inspectEnvironment } from "@/cli/environment";
import { packageFile } from "@/lib/platform/package-files";
import { environmentSchema } from "@/lib/platform/settings";

const names = Object.keys(environmentSchema.shape);

afterEach(() => vi.unstubAllEnvs());

function faultsOf(env) {
  for (const name of names) vi.stubEnv(name, env[name] ?? "");
  return inspectEnvironment().faults;
}

test.each([
  ["PUBLIC_URL", "example.com", "https://"],
  ["PUBLIC_URL", "https://example.com/parking", "without a path"],
  ["DATABASE_URL", "mysql://oprit:a/b@localhost/oprit", "starts with postgres://"],
  ["DATABASE_URL", "postgres://oprit:a/b@localhost/oprit", "Percent-encode"],
  ["SMTP_URL", "smtps://oprit:a#b@localhost", "Percent-encode"],
  ["STRIPE_SECRET_KEY", "pk_live_invented", "sk_"],
  ["STRIPE_WEBHOOK_SECRET", "we_invented", "whsec_"],
  ["MAIL_FROM", "Oprit", "e-mail address"],
  ["MAP_STYLE_URL", "liberty", "https://"],
  ["COMMISSION_PERCENT", "15%", "without %"],
  ["HOLD_MINUTES", "45", "at most 30"],
])("%s=%s is one fault, which says what to change", (name, value, advice) => {
  expect(faultsOf({ [name]: value })).toEqual([expect.stringMatching(`^${name} is not valid.*${advice}`)]);
});

test.each([
  ["PUBLIC_URL", "https://example.com:8443/"],
  ["DATABASE_URL", "postgres://oprit:a%2Fb@[::1]/oprit"],
  ["DATABASE_URL", "postgresql://oprit@/oprit?host=/var/run/postgresql"],
  ["STRIPE_SECRET_KEY", "rk_live_invented"],
  ["MAIL_FROM", "Parking <hello@example.com>"],
  ["COMMISSION_PERCENT", "12,5"],
])("%s=%s is taken", (name, value) => {
  expect(faultsOf({ [name]: value })).toEqual([]);
});

test("half a bucket is refused, so that photos do not silently stay on one machine", () => {
  expect(faultsOf({ S3_ENDPOINT: "https://s3.example.com", S3_ACCESS_KEY_ID: "key" })).toEqual([
    "S3_BUCKET is missing.",
    "S3_SECRET_ACCESS_KEY is missing.",
  ]);
});

test("the manual names every setting", () => {
  const manual = readFileSync(packageFile("docs/run-it.md"), "utf8");
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
