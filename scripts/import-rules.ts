import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { cruise, type ICruiseResult, type IForbiddenRuleType } from "dependency-cruiser";
import { transformSync } from "esbuild";

/** The folders of `lib`, top first. Each imports from its own row or a lower one. */
const layers = [
  ["web", "mcp", "jobs"],
  ["staff", "accounts", "owners"],
  ["bookings", "payouts", "invoices", "dac7", "partners"],
  ["search", "payments"],
  ["listings", "places", "auth", "stripe", "peppol", "legal", "tax"],
  ["platform"],
  ["core"],
];

const lib = (folders: string[]) => `^lib/(${folders.join("|")})/`;
const ours = "^(app|cli|components|demo|lib|messages|scripts|tests|widget)/";
/** They hand the services to the entry points. */
const contexts = "^lib/(app|public)-context\\.ts$";
const belowEntryPoints = lib(layers.slice(1).flat());

/** These also hold for `import type`. */
const layoutRules: IForbiddenRuleType[] = [
  ...layers.slice(1).map((folders, above) => ({
    name: "imports-point-down",
    from: { path: lib(folders) },
    to: { path: ["^(app|cli|components|demo|widget)/", lib(layers.slice(0, above + 1).flat()), contexts] },
  })),
  {
    name: "every-folder-has-a-layer",
    from: {},
    to: { path: "^lib/", pathNot: [lib(layers.flat()), contexts] },
  },
  { name: "no-next-below-the-entry-points", from: { path: belowEntryPoints }, to: { path: "^next(/|$)" } },
  { name: "core-runs-in-a-browser", from: { path: "^lib/core/" }, to: { dependencyTypes: ["core"] } },
  {
    name: "the-product-ships-without-its-tools",
    from: {},
    to: { path: "^@/(scripts|tests|playwright|bench)/" },
  },
  {
    name: "only-the-demo-starts-the-sandbox",
    from: { pathNot: "^(demo/sandbox/|cli/demo-|cli/commands/demo)" },
    to: { path: "^demo/sandbox/" },
  },
  {
    name: "the-sandbox-knows-no-feature",
    from: { path: "^demo/sandbox/" },
    to: { path: ours, pathNot: ["^demo/sandbox/", lib(["platform", "core"])] },
  },
  {
    name: "the-widget-stands-alone",
    from: { path: "^widget/" },
    to: { path: ours, pathNot: "^(widget/|lib/core/|messages/|lib/mcp/search/tool-result)" },
  },
];

/** These hold for code that is loaded, so a type may cross them. */
const loadingRules: IForbiddenRuleType[] = [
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
    to: { path: lib(["bookings", "payments", "stripe", "auth"]), reachable: true },
  },
  {
    name: "public-mcp-runs-without-next",
    from: { path: "^app/mcp/(catalog/)?route" },
    to: { path: "^next(/|$)", reachable: true },
  },
  {
    name: "components-have-no-data-access",
    from: { path: "^(components|widget)/" },
    to: { path: [contexts, "^lib/platform/(context|database)", "/tables\\.ts$"], reachable: true },
  },
  {
    name: "no-entry-point-holds-sql",
    from: { path: ["^app/", "^cli/(?!backup/|doctor/)", lib(layers[0] ?? [])] },
    to: { path: ["^drizzle-orm", "/tables\\.ts$"] },
  },
];

/** Each broken import rule among these files, given as source text by path. */
export async function findImportBreaches(sources: Record<string, string>): Promise<string[]> {
  const countingTypes = (source: string) =>
    source.replace(/^(import|export) type (?=[{*]|\w+ from)/gm, "$1 ");
  return [...(await check(sources, layoutRules, countingTypes)), ...(await check(sources, loadingRules))];
}

/** dependency-cruiser cannot read TypeScript 7, so it gets a copy that esbuild has stripped of types. */
async function check(
  sources: Record<string, string>,
  rules: IForbiddenRuleType[],
  prepare = (source: string) => source,
): Promise<string[]> {
  const baseDir = realpathSync(mkdtempSync(path.join(tmpdir(), "oprit-imports-")));
  try {
    for (const [file, source] of Object.entries(sources)) {
      const { code } = transformSync(prepare(source), {
        loader: file.endsWith(".tsx") ? "tsx" : "ts",
        tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
      });
      mkdirSync(path.join(baseDir, path.dirname(file)), { recursive: true });
      writeFileSync(path.join(baseDir, file), code);
    }
    const { output } = await cruise(
      ["."],
      { baseDir, validate: true, metrics: true, ruleSet: { forbidden: rules } },
      { alias: { "@": baseDir }, extensions: [".ts", ".tsx"], bustTheCache: true },
    );
    return (output as ICruiseResult).summary.violations.map(({ rule, from, to, via, cycle }) => {
      const steps = (via ?? cycle)?.map(({ name }) => name) ?? [to];
      return `${rule.name}: ${[from, ...steps].join(" → ")}`;
    });
  } finally {
    rmSync(baseDir, { recursive: true });
  }
}
