import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { availableParallelism, cpus, totalmem } from "node:os";
import { packageFile } from "@/lib/platform/package-files";

export const table = (header, rows) =>
  [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

export const count = (number) => number.toLocaleString("en");

export const machine = ({ load, versions }) =>
  `Measured on ${availableParallelism()} cores (${cpus()[0].model}) and ${Math.round(totalmem() / 2 ** 30)} GB, ` +
  `at a load average of ${load.toFixed(1)}, with Node ${process.versions.node}, ${versions.join(", ")}.`;

export async function postgresVersion({ pool }) {
  const { rows } = await pool.query("show server_version");
  return `PostgreSQL ${rows[0].server_version.split(" ")[0]}`;
}

/** Replaces that benchmark's results in the manual, and aligns its tables as `npm run check` wants them. */
export async function writeResults(name, results) {
  const page = packageFile("docs/measure-it.md");
  const marked = new RegExp(`(?<=<!-- ${name} results -->\n).*(?=\n<!-- end of ${name} results -->)`, "s");
  await writeFile(page, (await readFile(page, "utf8")).replace(marked, results));
  execFileSync(packageFile("node_modules/.bin/biome"), ["format", "--write", page]);
}
