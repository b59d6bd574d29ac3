import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { and, eq, inArray, isNull, or, sql } from "drizzle-orm";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { OperatorError } from "@/lib/platform/operator-error";
import type { PlacesContext } from "../gazetteer";
import { placeSources, places } from "../tables";
import { withPlaceCollector } from "./collect-places";
import { discardDownload, download } from "./download";
import { type OnProgress, openFile } from "./open-file";
import type { PublishedFile } from "./publishers";
import { type PlacesFile, type PlacesReport, type Reading, readPlaces } from "./read-places";
import { changePlaces, savePlaces } from "./save-places";

export type Step = "downloading" | "reading" | "saving";

interface PlacesUpdate {
  published: PublishedFile;
  /** A folder that has the files under the publishers' names. */
  mirror?: string;
  /** Imports the file even if it is unchanged, or lists far fewer places than before. */
  force?: boolean;
  patienceMs?: number;
  progressOf?: (step: Step) => OnProgress;
}

/** The smallest real file, that of the passenger counts, has over 500. */
const leastRows = 100;
/** A file with less than this share of its earlier places is likelier to be incomplete than true. */
const leastShare = 0.8;

export const addressOf = ({ folder, fileName }: PublishedFile, mirror = folder) =>
  `${mirror.replace(/\/+$/, "")}/${fileName}`;

/** Makes a file's places those that its publisher lists now, whole or not at all. Undefined if it is unchanged. */
export async function updatePlaces(
  context: PlacesContext & Pick<Platform, "db" | "settings">,
  { published, mirror, force, patienceMs = 60_000, progressOf = () => () => {} }: PlacesUpdate,
): Promise<(PlacesReport & { removed: number }) | undefined> {
  const { name, fileName } = published;
  const url = addressOf(published, mirror);
  const file = path.join(context.settings.dataDir, "downloads", fileName);
  const [last] = force ? [] : await context.db.select().from(placeSources).where(eq(placeSources.name, name));
  // Another server's validator says nothing about this one's file.
  const unless = (last?.url === url && last.validator) || undefined;
  const fetched = await download({ url, file, unless, patienceMs, onProgress: progressOf("downloading") });
  if (!fetched) {
    await discardDownload(file);
    return undefined;
  }

  const version = { name, url, validator: fetched.validator ?? null, sha256: await sha256Of(file) };
  const noteVersion = (db: Database) =>
    db.insert(placeSources).values(version).onConflictDoUpdate({ target: placeSources.name, set: version });
  if (version.sha256 === last?.sha256) {
    await noteVersion(context.db);
    await discardDownload(file);
    return undefined;
  }

  return withPlaceCollector(async (collected) => {
    const read = await readPublished(
      file,
      { collected, expected: published.format },
      progressOf("reading"),
    ).catch(async (error) => {
      await discardDownload(file);
      throw error;
    });
    const removed = await changePlaces(context, async (tx) => {
      const earlier = await listedBefore(tx, name, read);
      if (!force && read.report.places < earlier.length * leastShare)
        throw new OperatorError(
          `The file lists only ${read.report.places} places, where there were ${earlier.length}. If that is right, add --force.`,
        );
      const gone = earlier.filter((id) => !read.collected.has(id));
      await tx.delete(places).where(sql`${places.id} = any(${sql.param(gone)})`);
      await savePlaces(tx, read, { source: name, onSaved: progressOf("saving") });
      await noteVersion(tx);
      return gone.length;
    });
    await discardDownload(file);
    return { ...read.report, removed };
  });
}

async function sha256Of(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

async function readPublished(file: string, reading: Reading, onRead: OnProgress): Promise<PlacesFile> {
  const start = (await text(createReadStream(file, { end: 1000 }))).trim();
  if (!start) throw new OperatorError("The publisher sent an empty file.");
  if (start.startsWith("<")) throw new OperatorError("The publisher sent a web page instead of the file.");
  const read = await readPlaces(openFile(file, onRead), reading);
  const { rowsUsed, skipped } = read.report;
  if (rowsUsed >= leastRows) return read;
  const [commonest] = skipped.toSorted((a, b) => b.count - a.count);
  const why = commonest ? ` In ${commonest.count} more, ${commonest.skipped}.` : "";
  throw new OperatorError(`The file is nearly empty: ${rowsUsed} of its rows can be used.${why}`);
}

/** Also the streets of its postcodes that came from a file which the operator imported herself. */
async function listedBefore(tx: Database, source: string, { collected }: PlacesFile): Promise<string[]> {
  const byHand = and(
    isNull(places.source),
    eq(places.kind, "street"),
    inArray(places.postcode, collected.streetPostcodes()),
  );
  const rows = await tx
    .select({ id: places.id })
    .from(places)
    .where(or(eq(places.source, source), byHand));
  return rows.map(({ id }) => id);
}
