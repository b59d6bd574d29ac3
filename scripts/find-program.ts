import { existsSync, readdirSync } from "node:fs";
import path from "node:path";

/** The first of these programs on the PATH or in one of the other folders. */
export function findProgram(names: string[], otherFolders: string[] = []): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), ...otherFolders].filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}

/** Debian keeps PostgreSQL's server programs off the PATH. */
export function findPostgres(): string | undefined {
  const root = "/usr/lib/postgresql";
  const versions = existsSync(root) ? readdirSync(root).sort().reverse() : [];
  return findProgram(
    ["initdb"],
    versions.map((version) => path.join(root, version, "bin")),
  );
}

/** A browser on this machine. Without one, Playwright uses its own. */
export function findChromium(): string | undefined {
  return (
    process.env.CHROMIUM_PATH ||
    findProgram(
      ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "Google Chrome"],
      ["/Applications/Google Chrome.app/Contents/MacOS"],
    )
  );
}
