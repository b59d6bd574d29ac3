// Plain JavaScript on Node's own modules: this runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

/** Runs a Node script by default with all its output on standard error, and ends this process if it fails. */
export function runNode(args, stdio = ["ignore", 2, 2]) {
  const { status } = spawnSync(process.execPath, args, { stdio });
  if (status !== 0) process.exit(status ?? 1);
}

export function installIfStale() {
  const isCurrent = ([folder, { version, optional, devOptional }]) => {
    const manifest = `${folder}/package.json`;
    if (!folder) return true;
    return existsSync(manifest) ? readJson(manifest).version === version : optional || devOptional;
  };
  if (Object.entries(readJson("package-lock.json").packages).every(isCurrent)) return;
  console.error("Installing packages…");
  runNode([process.env.npm_execpath, "ci", "--include=dev", "--no-audit", "--no-fund"]);
}

export function buildIfStale() {
  runNode(["--import", "tsx", "scripts/build.ts", "--if-stale"]);
}
