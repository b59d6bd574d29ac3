import { compareMigrations } from "@/lib/platform/migrate";
import { OperatorError } from "@/lib/platform/operator-error";
import { readArchive } from "./archive";
import type { DemoFiles } from "./demo-files";
import {
  batchSchema,
  type Contents,
  contentsEntry,
  contentsSchema,
  currentFormat,
  entryOf,
  labelEntry,
  labelSchema,
} from "./format";

export interface Backup extends Contents {
  madeAt: string;
  demoFiles: DemoFiles;
}

/** Reads the whole file, and refuses one that this release cannot restore in full. */
export async function inspectBackup(file: string): Promise<Backup> {
  const refusal = (why: string) => new OperatorError(`${file} ${why} Nothing was changed.`);
  const fromNewer = ({ release }: { release: string }) =>
    refusal(`comes from a newer release of Oprit (${release}). Install that one or a later one.`);
  const demoFiles: DemoFiles = new Map();
  const found = { rows: 0, jobs: 0, photos: 0 };
  let label: ReturnType<typeof labelSchema.parse> | undefined;
  let contents: Contents | undefined;
  try {
    for await (const { name, content } of readArchive(file)) {
      const { kind, key } = entryOf(name);
      const json = () => JSON.parse(content.toString());
      if (!label) label = labelSchema.parse(name === labelEntry && json());
      else if (name === contentsEntry) contents = contentsSchema.parse(json());
      else if (kind === "table") found.rows += batchSchema.parse(json()).rows.length;
      else if (kind === "jobs") found.jobs += json().length;
      else if (kind === "photo") found.photos++;
      else if (kind === "demo") demoFiles.set(key, content);
      else throw new Error(`Unknown entry ${name}`);
      if (label.format > currentFormat) break;
    }
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (syscall) throw refusal(code === "ENOENT" ? "does not exist." : `cannot be read: ${code}.`);
    contents = undefined;
  }
  if (!label) throw refusal("is not a backup of Oprit.");
  if (label.format > currentFormat) throw fromNewer(label);
  if (
    !contents ||
    found.rows !== countRows(contents) ||
    found.jobs !== contents.jobs ||
    found.photos !== (contents.photos ?? 0)
  )
    throw refusal("is damaged or cut short.");
  if (compareMigrations(contents.migrations).isNewer) throw fromNewer(label);
  return { ...contents, madeAt: label.madeAt, demoFiles };
}

export const countRows = ({ rows }: Contents) => Object.values(rows).reduce((sum, count) => sum + count, 0);
