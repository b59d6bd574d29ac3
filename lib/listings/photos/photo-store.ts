import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { randomId } from "@/lib/platform/ids-and-secrets";
import type { Settings } from "@/lib/platform/settings";
import { bucketStore } from "./bucket-store";

/** WebP files by name, such as `k7m2p9/640.webp`. A file never changes once it is stored. */
export interface PhotoStore {
  put(name: string, bytes: Uint8Array): Promise<void>;
  get(name: string): Promise<Uint8Array | undefined>;
  /** Does nothing if the file is already gone. */
  delete(name: string): Promise<void>;
  list(prefix: string): Promise<string[]>;
}

export type PhotoSettings = Pick<Settings, "dataDir" | Extract<keyof Settings, `S3_${string}`>>;

export function createPhotoStore(settings: PhotoSettings): PhotoStore {
  return settings.S3_BUCKET ? bucketStore(settings) : diskStore(path.join(settings.dataDir, "photos"));
}

/** One flat directory, so that a deleted photo leaves no empty folder. */
function diskStore(directory: string): PhotoStore {
  const fileOf = (name: string) => path.join(directory, encodeURIComponent(name));
  return {
    async put(name, bytes) {
      await mkdir(directory, { recursive: true });
      // Renamed into place, so that nobody reads half a file.
      const partial = fileOf(`${randomId(12)}.partial`);
      try {
        await writeFile(partial, bytes);
        await rename(partial, fileOf(name));
      } finally {
        await rm(partial, { force: true });
      }
    },
    get: (name) => readFile(fileOf(name)).catch(ignoreMissing),
    delete: (name) => rm(fileOf(name), { force: true }),
    async list(prefix) {
      const files = (await readdir(directory).catch(ignoreMissing)) ?? [];
      return files.map(decodeURIComponent).filter((name) => name.startsWith(prefix));
    },
  };
}

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}
