import type { IForbiddenRuleType } from "dependency-cruiser";

/** The folders of `lib`, top first. Each imports from its own row or a lower one. */
const layers = [
  ["mcp", "cli", "jobs", "web"],
  ["context", "demo"],
  ["admin", "owners", "accounts", "backup", "doctor"],
  ["bookings", "payouts", "partners"],
  ["search", "availability", "payments", "ledger"],
  ["listings", "places", "pricing", "photos", "auth", "mail", "legal", "calls"],
  ["platform"],
  ["core"],
];

const lib = (folders: string[]) => `^lib/(${folders.join("|")})/`;
const ours = "^(app|components|lib|messages|scripts|tests|widget)/";
const belowDoors = lib(layers.slice(1).flat());

/** These also hold for `import type`. */
export const layoutRules: IForbiddenRuleType[] = [
  ...layers.slice(1).map((folders, above) => ({
    name: "imports-point-down",
    from: { path: lib(folders) },
    to: { path: ["^(app|components|widget)/", lib(layers.slice(0, above + 1).flat())] },
  })),
  {
    name: "every-folder-has-a-layer",
    from: {},
    to: { path: "^lib/", pathNot: lib([...layers.flat(), "sandbox"]) },
  },
  { name: "no-next-below-the-doors", from: { path: belowDoors }, to: { path: "^next(/|$)" } },
  { name: "core-runs-in-a-browser", from: { path: "^lib/core/" }, to: { dependencyTypes: ["core"] } },
  {
    name: "the-product-ships-without-its-tools",
    from: {},
    to: { path: "^@/(scripts|tests|playwright|bench)/" },
  },
  {
    name: "only-the-demo-starts-the-sandbox",
    from: { pathNot: "^lib/(sandbox/|cli/demo-|cli/commands/demo)" },
    to: { path: "^lib/sandbox/" },
  },
  {
    name: "the-sandbox-knows-no-feature",
    from: { path: "^lib/sandbox/" },
    to: { path: ours, pathNot: [lib(["sandbox", "platform", "core"]), "^lib/mail/html"] },
  },
  {
    name: "the-widget-stands-alone",
    from: { path: "^widget/" },
    to: { path: ours, pathNot: "^(widget/|lib/core/|messages/|lib/mcp/search/tool-result)" },
  },
];

/** These hold for code that is loaded, so a type may cross them. */
export const loadingRules: IForbiddenRuleType[] = [
  { name: "no-cycles", from: {}, to: { circular: true } },
  {
    name: "no-cycles-between-folders",
    scope: "folder",
    from: { path: "^lib/[^/]+$" },
    to: { path: "^lib/[^/]+$", circular: true },
  },
  {
    name: "public-mcp-cannot-reach-money-or-accounts",
    from: { path: "^(lib/mcp/(search|catalog)/|app/mcp/(catalog/|cards/)?route)" },
    to: { path: lib(["bookings", "payments", "auth"]), reachable: true },
  },
  {
    name: "components-have-no-data-access",
    from: { path: "^(components|widget)/" },
    to: { path: ["^lib/context/", "^lib/platform/(context|database)", "/tables\\.ts$"], reachable: true },
  },
  {
    name: "no-door-holds-sql",
    from: { path: ["^app/", lib(layers[0] ?? [])] },
    to: { path: ["^drizzle-orm", "/tables\\.ts$"] },
  },
];
