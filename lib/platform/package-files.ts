import { existsSync } from "node:fs";
import path from "node:path";
import { singleton } from "./singleton";

/** A file that ships with Oprit, wherever it is installed and whatever the working directory. */
export function packageFile(...segments: string[]): string {
  // The launcher asks first, so the route bundles, whose own location says nothing, reuse its answer.
  const root = singleton("package-root", () => findRoot(import.meta.dirname));
  return path.join(/* turbopackIgnore: true */ root, ...segments);
}

function findRoot(directory: string): string {
  if (existsSync(path.join(/* turbopackIgnore: true */ directory, "migrations"))) return directory;
  if (directory === path.dirname(directory))
    throw new Error("Oprit's own files are missing. Install it again.");
  return findRoot(path.dirname(directory));
}
