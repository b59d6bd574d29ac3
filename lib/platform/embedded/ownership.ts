import {
  chmodSync,
  linkSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/*
 * Two processes on one PGlite directory lose commits, so one owns it. Its lock is its listening
 * socket, which the kernel keeps up while the process is busy or asleep and takes down when it dies.
 * Owners reign in numbered terms: the file `term-N` names a socket, and the highest number rules.
 * Whoever finds that socket dead claims N + 1, which only one process can create. No one has to
 * remove a stale lock first, and that is where lock files race.
 */

export interface Term {
  number: number;
  socketName?: string;
}

const termFile = (folder: string, number: number) => path.join(folder, `term-${number}`);

function termNumbers(folder: string): number[] {
  return readdirSync(folder).flatMap((name) => (name.startsWith("term-") ? Number(name.slice(5)) : []));
}

export function latestTerm(folder: string): Term {
  const number = Math.max(0, ...termNumbers(folder));
  if (number === 0) return { number };
  try {
    return { number, socketName: readFileSync(termFile(folder, number), "utf8") };
  } catch (error) {
    // A successor has just cleared it away.
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return latestTerm(folder);
    throw error;
  }
}

/** Call it while already listening on `socketName`, so that the new term never looks dead. */
export function succeed(folder: string, ended: Term, socketName: string): boolean {
  const number = ended.number + 1;
  const draft = path.join(folder, `${socketName}.claim`);
  writeFileSync(draft, socketName);
  try {
    linkSync(draft, termFile(folder, number));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(draft);
  }
  // A process that stalled may have claimed a number that has since come and gone.
  if (latestTerm(folder).number !== number) return false;
  for (const past of termNumbers(folder)) if (past < number) rmSync(termFile(folder, past), { force: true });
  if (ended.socketName) rmSync(path.join(folder, ended.socketName), { force: true });
  return true;
}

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
