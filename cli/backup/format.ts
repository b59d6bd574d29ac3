import { createHmac } from "node:crypto";
import { z } from "zod";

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
