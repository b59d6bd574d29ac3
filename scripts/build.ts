import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { writeExtract } from "@/lib/places/built-in/extract";
import { writeOutlines } from "@/lib/places/map/outlines";
import { writeBlankDatabase } from "@/lib/platform/embedded/engine";
import { packageApp } from "./package-app";
import { sourceHash } from "./source-hash";

const stampFile = "dist/source-hash";
const stamp = sourceHash([
  ...["app", "cli", "components", "demo", "lib", "messages", "public", "scripts", "widget"],
  ...["next.config.ts", "package.json", "package-lock.json", "postcss.config.mjs", "proxy.ts"],
]);
const isCurrent = existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp;
if (isCurrent && process.argv.includes("--if-stale")) process.exit();

console.log("Building Oprit…");
rmSync("dist", { recursive: true, force: true });
writeExtract();
writeOutlines();
await writeBlankDatabase();
await import("./build-widget");
execFileSync(process.execPath, ["node_modules/next/dist/bin/next", "build"], {
  stdio: "inherit",
  env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
});
packageApp("dist/app");
await build({
  entryPoints: ["cli/oprit.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20.19",
});
writeFileSync(stampFile, stamp);
