import path from "node:path";
import type { Settings } from "@/lib/platform/settings";
import { bucketStore } from "./bucket-store";
import { diskStore } from "./disk-store";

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
