import { readFileSync } from "node:fs";
import { suiteFile } from "./suite";

const withTools = {
  "2026-07-28": [
    "server-stateless",
    "http-header-validation",
    "server-sse-multiple-streams",
    "tools-list",
    "dns-rebinding-protection",
  ],
  "2025-11-25": ["server-initialize", "ping", "tools-list", "dns-rebinding-protection"],
};

const withPromptsAndResources = {
  "2026-07-28": [
    "caching",
    "prompts-list",
    "resources-list",
    "sep-2164-resource-not-found",
    "input-required-result-unsupported-methods",
  ],
  "2025-11-25": ["prompts-list", "resources-list"],
};

const runsOf = (subject, scenariosByRevision) =>
  Object.entries(scenariosByRevision).flatMap(([revision, scenarios]) =>
    scenarios.map((scenario) => ({ subject, revision, scenario })),
  );

/** The others ask for the suite's own fixture tools, or for features that we do not offer. */
export const serverScenarios = [
  ...runsOf("/mcp", withTools),
  ...runsOf("/mcp", withPromptsAndResources),
  ...runsOf("/mcp/catalog", withTools),
];

/** Every auth scenario that a revision scores. The suite lists an unscored one as `- scenario: name`. */
export const clientScenarios = Object.keys(withTools).flatMap((revision) => {
  const requirements = readFileSync(suiteFile(`requirements/${revision}.yaml`), "utf8");
  return runsOf("partner client", { [revision]: requirements.match(/(?<=^ +- )auth\/\S+/gm) });
});
