import { createHmac } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import tar from "tar-stream";
import { z } from "zod";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { OperatorError } from "@/lib/platform/operator-error";

/*
 * A backup is a gzipped tar with these entries. Every later release must go on reading it.
 *
 *   oprit.json           first: what this file is
 *   photos/KEY/FILE
 *   tables/TABLE/N.json  a batch of rows, each value in PostgreSQL's text form
 *   jobs/N.json          a batch of jobs that had yet to finish
 *   demo/PATH            a demo's secret and sandbox, by their path in the data directory
 *   contents.json        last: what the entries add up to
 */
export const labelEntry = "oprit.json";
export const contentsEntry = "contents.json";

export const currentFormat = 1;

export const labelSchema = z.object({ format: z.number(), release: z.string(), madeAt: z.iso.datetime() });

export const contentsSchema = z.object({
  migrations: z.array(z.number()),
  mode: z.enum(["demo", "production"]).optional(),
  rows: z.record(z.string(), z.number()),
  sequences: z.record(z.string(), z.string()),
  jobs: z.number(),
  /** Null where they live in a bucket. */
  photos: z.number().nullable(),
  secretPrint: z.string().optional(),
});

export type Contents = z.output<typeof contentsSchema>;

export const batchSchema = z.object({
  columns: z.array(z.string()),
  rows: z.array(z.array(z.string().nullable())),
});

export type Batch = z.output<typeof batchSchema>;

const entryName =
  /^(?:(?<photo>photos\/[\w-]+\/\d+\.webp)|(?<table>tables\/[^/]+\/\d+\.json)|(?<jobs>jobs\/\d+\.json)|(?<demo>demo\/(?:secret|sandbox(?:\/\w[\w.-]*)+)))$/;

/** What an entry holds, and its name within that kind. No other name is ever written to disk. */
export function entryOf(name: string) {
  const kind = (["photo", "table", "jobs", "demo"] as const).find(
    (one) => entryName.exec(name)?.groups?.[one],
  );
  const [, ...path] = name.split("/");
  return { kind, key: (kind === "table" ? path.slice(0, 1) : path).join("/") };
}

/** Tells two secrets apart, and gives neither away. */
export const printOf = (secret: string) => createHmac("sha256", secret).update("backup").digest("base64url");

export type AddEntry = (name: string, content: Uint8Array | string) => Promise<void>;

/** Far above any photo or batch of rows. */
const largestEntryBytes = 256 * 2 ** 20;

/** Streams a gzipped tar that only its owner can read. `file` appears when it is complete and on disk. */
export async function writeArchive<Result>(
  file: string,
  fill: (add: AddEntry) => Promise<Result>,
): Promise<Result> {
  const existing = await stat(file).catch(() => undefined);
  if (existing && !existing.isFile()) throw new OperatorError(`${file} is not a file. Name one to write.`);
  const partial = `${file}.${randomId(6)}.partial`;
  const pack = tar.pack();
  const written = pipeline(
    pack,
    createGzip(),
    createWriteStream(partial, { mode: 0o600, flush: true }),
  ).catch(
    (error: NodeJS.ErrnoException) =>
      new OperatorError(`Cannot write ${file}: ${error.code ?? error.message}`),
  );
  const add: AddEntry = (name, content) =>
    new Promise((resolve, reject) => {
      const entry = pack.entry({ name, mode: 0o600 }, Buffer.from(content), (error) =>
        error ? reject(error) : resolve(),
      );
      entry.on("error", reject);
    });
  try {
    const result = await fill((name, content) =>
      add(name, content).catch(async () => Promise.reject(await written)),
    );
    pack.finalize();
    const failure = await written;
    if (failure) throw failure;
    await rename(partial, file);
    return result;
  } finally {
    pack.destroy();
    await written;
    await rm(partial, { force: true });
  }
}

/** One entry at a time. Gzip's checksum is at the end, so only a loop that finishes has read a sound file. */
export async function* readArchive(file: string): AsyncGenerator<{ name: string; content: Buffer }> {
  const entries = tar.extract();
  const read = pipeline(createReadStream(file), createGunzip(), entries);
  // The loop below gets the same error.
  read.catch(() => {});
  for await (const entry of entries) {
    const { name, size = 0 } = entry.header;
    if (size > largestEntryBytes) throw new Error(`${name} is too large`);
    yield { name, content: await buffer(entry) };
  }
  await read;
}
