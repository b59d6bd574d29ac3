import { readFileSync } from "node:fs";
import { findImportBreaches } from "./import-rules";
import { filesIn } from "./source-hash";

const files = ["app", "cli", "components", "demo", "lib", "widget", "proxy.ts"]
  .flatMap(filesIn)
  .filter((file) => /(?<!\.d)\.tsx?$/.test(file));
const breaches = await findImportBreaches(
  Object.fromEntries(files.map((file) => [file, readFileSync(file, "utf8")])),
);

for (const breach of breaches) console.error(breach);
console.log(
  `Checked the imports of ${files.length} files against scripts/import-rules.ts: ${breaches.length} breaches.`,
);
process.exitCode = breaches.length > 0 ? 1 : 0;
