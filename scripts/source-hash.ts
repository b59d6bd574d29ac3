import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

/** Every file in a folder, however deep. */
export function filesIn(entry: string): string[] {
  if (!existsSync(entry)) return [];
  if (statSync(entry).isFile()) return [entry];
  return readdirSync(entry)
    .sort()
    .flatMap((name) => filesIn(path.join(entry, name)));
}

/** Changes whenever one of these files or folders does. */
export function sourceHash(entries: string[]): string {
  const hash = createHash("sha256");
  for (const file of entries.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}
