import { readFile, rm } from "node:fs/promises";
import { packageFile } from "@/lib/platform/package-files";
import { filesIn } from "@/scripts/source-hash";
import { startNode } from "../support/command-line";
import { temporaryFolder } from "../support/processes";

export const suiteFile = (name) => packageFile("node_modules/@modelcontextprotocol/conformance", name);

/** One scenario at one revision. The suite judges it; its checks are only counted here. */
export async function runScenario({ args, revision, scenario }) {
  const folder = await temporaryFolder();
  const { code, stdout, stderr } = await startNode([
    suiteFile("dist/index.js"),
    ...args,
    ...["--scenario", scenario, "--spec-version", revision, "--output-dir", folder],
    ...["--expected-failures", packageFile("tests/conformance/expected-failures.yml")],
  ]).exited;
  const report = filesIn(folder).find((file) => file.endsWith("checks.json"));
  const checks = report ? JSON.parse(await readFile(report, "utf8")) : [];
  await rm(folder, { recursive: true });

  const count = (...statuses) => checks.filter(({ status }) => statuses.includes(status)).length;
  const passed = count("SUCCESS");
  // The suite also exits with 0 when it skips a whole scenario.
  const ok = code === 0 && passed > 0;
  return {
    ok,
    passed,
    failed: count("FAILURE", "WARNING"),
    skipped: count("SKIPPED"),
    output: stdout + stderr,
  };
}
