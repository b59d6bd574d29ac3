// Makes `dist`, which is all the code that the package ships: the `oprit` command and the Next app that it serves.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { BuildOptions } from "esbuild";
import { build } from "esbuild";
import { bin } from "next/package.json";
import { writeExtract } from "@/lib/places/built-in/extract";
import { writeOutlines } from "@/lib/places/map-features";
import { writeBlankDatabase } from "@/lib/platform/embedded/engine";
import { sourceHash } from "./source-hash";

const stampFile = "dist/source-hash";
const stamp = sourceHash([
  ...["app", "cli", "components", "demo", "lib", "messages", "public", "scripts", "widget"],
  ...["next.config.ts", "package.json", "package-lock.json", "postcss.config.mjs", "proxy.ts"],
]);
const isCurrent = existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp;
if (isCurrent && process.argv.includes("--if-stale")) process.exit();

const forNode: BuildOptions = {
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20.19",
};

console.log("Building Oprit…");
rmSync("dist", { recursive: true, force: true });
// Neither reads what the other writes, and the second takes only one core.
await Promise.all([buildNextApp("dist/app"), buildCommand()]);
writeFileSync(stampFile, stamp);

/** An ordinary Next project without its source: what `next build` wrote, unchanged, and the config as JavaScript. */
async function buildNextApp(project: string): Promise<void> {
  const next = spawn(process.execPath, [path.join("node_modules/next", bin.next), "build"], {
    stdio: "inherit",
    env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
  });
  const [code] = await once(next, "exit");
  if (code !== 0) process.exit(code ?? 1);

  const notForServing = /^\.next.(build|cache|dev|diagnostics|trace.*|types)$|\.(map|nft\.json)$/;
  cpSync(".next", `${project}/.next`, { recursive: true, filter: (file) => !notForServing.test(file) });
  if (existsSync("public")) cpSync("public", `${project}/public`, { recursive: true });
  await build({ ...forNode, entryPoints: ["next.config.ts"], outfile: `${project}/next.config.mjs` });

  const links = readdirSync(project, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isSymbolicLink(),
  );
  if (links.length > 0)
    throw new Error(
      `npm cannot pack the links to ${links.map(({ name }) => name).join(", ")}. ` +
        "Name each package in `transpilePackages`, or import it with `turbopackIgnore`.",
    );
}

/** The `oprit` command, and the files that it reads at run time. */
async function buildCommand(): Promise<void> {
  writeExtract();
  writeOutlines();
  await writeBlankDatabase();
  await import("./build-widget");
  await build({ ...forNode, entryPoints: ["cli/oprit.ts"], outdir: "dist", splitting: true });
}
