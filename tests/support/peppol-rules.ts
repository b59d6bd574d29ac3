import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { temporaryFolder } from "./processes";

const run = promisify(execFile);

/** Holds the official rules, which are not ours to ship, and perhaps UBL's schemas in `xsd/`. */
const rulesFolder = path.resolve(process.env.PEPPOL_RULES_DIR ?? "");
const ruleSets = ["CEN-EN16931-UBL", "PEPPOL-EN16931-UBL"];
const saxon = "/usr/share/java/Saxon-HE.jar";

export const hasPeppolRules = Boolean(process.env.PEPPOL_RULES_DIR);
export const hasUblSchemas = hasPeppolRules && existsSync(path.join(rulesFolder, "xsd"));

/** For each document, the rules that it breaks fatally. Java starts once for each set of rules, however many there are. */
export function fatalFindings(ubls: Buffer[] | string[]): Promise<string[][]> {
  return withFiles(ubls, async (folder, names) => {
    const findings = names.map(() => []);
    for (const rules of ruleSets) {
      await mkdir(path.join(folder, rules));
      const options = ["-s:documents", `-o:${rules}`, `-xsl:${path.join(rulesFolder, `${rules}.xslt`)}`];
      await run("java", ["-cp", saxon, "net.sf.saxon.Transform", ...options], { cwd: folder });
      for (const [index, name] of names.entries())
        findings[index].push(...fatalIn(await readFile(path.join(folder, rules, name), "utf8")));
    }
    return findings;
  });
}

function fatalIn(report) {
  if (!report.includes("<svrl:fired-rule")) return ["No rule applied: this is no UBL invoice or credit note"];
  return report
    .split("<svrl:failed-assert")
    .slice(1)
    .map((finding) => finding.split("</svrl:failed-assert>")[0])
    .filter((finding) => finding.includes('flag="fatal"'))
    .map((finding) => /<svrl:text>([^<]*)/.exec(finding)[1].trim());
}

/** What the rules do not see, such as elements out of order. */
export function schemaErrors(ubls: Buffer[] | string[]): Promise<string[]> {
  return withFiles(ubls, async (folder, names) => {
    const errors = [];
    const rootOf = (index) => (ubls[index].includes("<CreditNote ") ? "CreditNote" : "Invoice");
    for (const root of new Set(names.map((_, index) => rootOf(index)))) {
      const schema = path.join(rulesFolder, `xsd/maindoc/UBL-${root}-2.1.xsd`);
      const files = names.filter((_, index) => rootOf(index) === root);
      await run("xmllint", ["--noout", "--nonet", "--schema", schema, ...files], {
        cwd: path.join(folder, "documents"),
      }).catch(({ stderr, message }) => errors.push((stderr || message).replace(/.* validates\n/g, "")));
    }
    return errors;
  });
}

async function withFiles(ubls, use) {
  if (!hasPeppolRules) throw new Error("Set PEPPOL_RULES_DIR: see docs/change-it.md.");
  const folder = await temporaryFolder();
  try {
    await mkdir(path.join(folder, "documents"));
    for (const [index, ubl] of ubls.entries())
      await writeFile(path.join(folder, `documents/${index}.xml`), ubl);
    return await use(
      folder,
      ubls.map((_, index) => `${index}.xml`),
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
