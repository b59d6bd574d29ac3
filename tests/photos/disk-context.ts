import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { createPhotoStore } from "@/lib/listings/photos/photo-store";

/** An empty store for one test. Photos need no database. */
export async function diskContext() {
  const dataDir = await mkdtemp(path.join(tmpdir(), "oprit-photos-"));
  onTestFinished(() => rm(dataDir, { recursive: true, force: true }));
  return { photos: createPhotoStore({ dataDir }) };
}
