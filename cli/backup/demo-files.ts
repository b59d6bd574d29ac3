import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";

/** By their path in the data directory. */
export type DemoFiles = Map<string, Buffer>;

/** A demo's secret, and its sandbox, without which its payments could not be refunded. */
export async function readDemoFiles(dataDir: string): Promise<DemoFiles> {
  const sandbox = path.join(dataDir, "sandbox");
  const inSandbox = existsSync(sandbox)
    ? await readdir(sandbox, { recursive: true, withFileTypes: true })
    : [];
  const files = [
    ...[path.join(dataDir, "secret")].filter(existsSync),
    ...inSandbox.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name)),
  ];
  const found: DemoFiles = new Map();
  for (const file of files)
    found.set(path.relative(dataDir, file).replaceAll(path.sep, "/"), await readFile(file));
  return found;
}

export async function writeDemoFiles(dataDir: string, files: DemoFiles): Promise<void> {
  await rm(path.join(dataDir, "sandbox"), { recursive: true, force: true });
  for (const [name, content] of files) {
    const file = path.join(dataDir, name);
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(file, content, { mode: 0o600 });
  }
}
