import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { packageFile } from "@/lib/platform/package-files";

export const presentBuild = { name: "Present", executable: packageFile("dist/oprit.js") };

/** Installs and builds a commit, once. It is kept outside the checkout, where no tool takes it for ours. */
export function buildOf(commit) {
  const git = (...args) => execFileSync("git", args, { cwd: packageFile(), maxBuffer: 2 ** 30 });
  const name = String(git("rev-parse", "--short=7", `${commit}^{commit}`)).trim();
  const folder = path.join(
    process.env.XDG_CACHE_HOME ?? path.join(homedir(), ".cache"),
    "oprit/builds",
    name,
  );
  const stamp = path.join(folder, "built");
  if (!existsSync(stamp)) {
    console.error(`Building ${name}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    execFileSync("tar", ["-x"], { cwd: folder, input: git("archive", name) });
    for (const step of [["ci"], ["run", "build"]])
      execFileSync("npm", step, { cwd: folder, env: { ...process.env, CI: "true" } });
    writeFileSync(stamp, "");
  }
  return { name, executable: path.join(folder, "dist/oprit.js") };
}
