import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { cruise, type ICruiseResult, type IForbiddenRuleType } from "dependency-cruiser";
import { transformSync } from "esbuild";
import { layoutRules, loadingRules } from "./import-rules";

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
