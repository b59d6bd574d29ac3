import { chmodSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** The kernel allows about 100 bytes for a socket's whole path. */
const longestFolderBytes = 80;

export type SocketFolder = ReturnType<typeof openSocketFolder>;

/** A folder that only this user can enter, which is what keeps other users off the database. */
export function openSocketFolder(folder: string) {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
  const usesPipes = process.platform === "win32";
  const tooLong = !usesPipes && Buffer.byteLength(folder) > longestFolderBytes;
  const detour = tooLong ? mkdtempSync(path.join(tmpdir(), "oprit-")) : undefined;
  const shortPath = detour ? path.join(detour, "s") : folder;
  if (detour) symlinkSync(folder, shortPath);
  return {
    path: folder,
    address: (name: string) => (usesPipes ? `\\\\.\\pipe\\oprit-${name}` : path.join(shortPath, name)),
    close: () => detour && rmSync(detour, { recursive: true, force: true }),
  };
}
