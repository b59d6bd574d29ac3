import { sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { dayMs } from "@/lib/core/brussels-time";
import type { Position } from "@/lib/core/geo";
import { type Database, executePrepared } from "@/lib/platform/database";
import { givingWay } from "@/lib/platform/giving-way";
import { singleton } from "@/lib/platform/singleton";
import {
  createLexicons,
  type Lexicons,
  type Sheet,
  type Sketch,
  type SketchRow,
  sheetOf,
  sketchAt,
  sketchColumns,
  sketchOf,
} from "./sketch";

export const sketchLimits = {
  /** What a process keeps. Beyond it, the tiles that were used longest ago are read again when needed. */
  spots: 150_000,
  /** After more changes than this, such as an import, starting anew is quicker than following them. */
  changes: 5000,
  /** Starting anew also forgets the words and rates that are no longer used. */
  lexicon: 500_000,
};

export const tileM = 4000;

/** A square of the map that has, or had, a published spot. Its position is the south-west corner. */
export type Tile = Position;

export interface Sketches {
  tiles: Map<string, Tile>;
  lexicons: Lexicons;
  /** A sheet never changes: a tile with a changed spot gets a new one. */
  sheetIn(tile: Tile): Sheet | Promise<Sheet>;
  /** The tiles that are worth reading before a search asks: all that are unread, if there is room for all. */
  unread: Set<Tile>;
}

/**
 * This process's sketches of a database, true to all that it has committed by now. They are read a tile at a time,
 * when first asked for.
 */
export function currentSketches(db: Database, now: Date): Promise<Sketches> {
  const followers = singleton("sketches", () => new WeakMap<Database, (now: Date) => Promise<Sketches>>());
  const catchUp = followers.get(db) ?? follow(db);
  followers.set(db, catchUp);
  return catchUp(now);
}

/**
 * Transactions commit out of order, so this asks for all from the oldest that was still running last time, less
 * those that were seen. A restored table holds another server's numbers, which the time tells from ours.
 */
const newsStatement = sql`
  select pg_postmaster_start_time()::text as server, pg_snapshot_xmin(snapshot)::text as "oldestRunning",
    pg_snapshot_xmax(snapshot)::text as next,
    array(
      select json_build_object('number', changed_in::text, 'key', (changed_in, changed_at)::text,
        'ids', (array_agg(spot_id))[:${sql.placeholder("most")}])
      from spot_changes
      where changed_in >= coalesce(${sql.placeholder("from")}::xid8, pg_snapshot_xmax(snapshot))
        and changed_in < pg_snapshot_xmax(snapshot)
        and (changed_in, changed_at)::text not in (select unnest(${sql.placeholder("seen")}::text[]))
      group by changed_in, changed_at
    ) as transactions
  from pg_current_snapshot() as snapshot`;

interface News {
  server: string;
  oldestRunning: string;
  next: string;
  transactions: { number: string; key: string; ids: string[] }[];
}

type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>;

function follow(db: Database): (now: Date) => Promise<Sketches> {
  let last: (News & { sketches: Awaited<ReturnType<typeof startSketches>> }) | undefined;

  // A tile that was read while changes were taken in could miss one for good.
  let busy: Promise<unknown> = Promise.resolve();
  const inTurn: InTurn = (work) => {
    const result = busy.then(work);
    busy = result.catch(() => {});
    return result;
  };

  async function takeInNews(now: Date): Promise<Sketches> {
    const seen = last?.transactions ?? [];
    const [news] = (await executePrepared<News>(db, newsStatement, {
      from: last?.oldestRunning ?? null,
      seen: seen.map(({ key }) => key),
      most: sketchLimits.changes + 1,
    })) as [News];
    const ids = new Set(news.transactions.flatMap((transaction) => transaction.ids));
    // A promoted standby may lack what the old primary had committed.
    const isSameHistory = last?.server === news.server && BigInt(last.next) <= BigInt(news.next);
    const kept =
      isSameHistory && ids.size <= sketchLimits.changes && last?.sketches.serveAt(now) && last.sketches;
    if (kept && ids.size > 0) await kept.readAgain(ids);
    const sketches = kept || (await startSketches(db, now, inTurn));
    const transactions = [...(isSameHistory ? seen : []), ...news.transactions]
      .filter(({ number }) => BigInt(number) >= BigInt(news.oldestRunning))
      .map((transaction) => ({ ...transaction, ids: [] }));
    last = { ...news, transactions, sketches };
    return sketches;
  }

  // Searches that arrive before it has begun share one.
  let waiting: Promise<Sketches> | undefined;
  return (now) => {
    waiting ??= inTurn(() => {
      waiting = undefined;
      return takeInNews(now);
    });
    return waiting;
  };
}

const side = sql.raw(String(tileM));

const tilesStatement = sql`
  select floor(position[0] / ${side}) * ${side} as x, floor(position[1] / ${side}) * ${side} as y,
    count(*)::integer as spots
  from spots where status = 'published' group by 1, 2 order by spots desc`;

const inTileStatement = sql`
  select ${sketchColumns} from spots where status = 'published' and position <@ ${sql.placeholder("box")}::box`;

const byIdStatement = sql`
  select ${sketchColumns} from spots where status = 'published' and id = any(${sql.placeholder("ids")}::text[])`;

const cornerOf = (metres: number) => Math.floor(metres / tileM) * tileM;

async function startSketches(db: Database, start: Date, inTurn: InTurn) {
  const since = new Date(start.getTime() - dayMs);
  const lexicons = createLexicons();
  const tiles = new Map<string, Tile>();
  const homes = new Map<string, Tile>();
  const sheets = new LRUCache<Tile, Sheet>({
    maxSize: sketchLimits.spots,
    sizeCalculation: ({ ids }) => ids.length || 1,
    noDisposeOnSet: true,
    dispose({ ids }, tile) {
      for (const id of ids) if (homes.get(id) === tile) homes.delete(id);
    },
  });

  function tileAt(position: Position): Tile {
    const corner = { x: cornerOf(position.x), y: cornerOf(position.y) };
    const key = `${corner.x} ${corner.y}`;
    const tile = tiles.get(key) ?? corner;
    tiles.set(key, tile);
    return tile;
  }

  async function readTile(tile: Tile): Promise<Sheet> {
    const box = `(${tile.x},${tile.y}),(${tile.x + tileM},${tile.y + tileM})`;
    const rows = await executePrepared<SketchRow>(db, inTileStatement, { box, since });
    const own = rows.filter(({ x, y }) => cornerOf(x) === tile.x && cornerOf(y) === tile.y);
    const sketches: Sketch[] = [];
    for await (const row of givingWay(own)) sketches.push(sketchOf(row, lexicons));
    const sheet = sheetOf(sketches);
    sheets.set(tile, sheet);
    unread.delete(tile);
    if (sheets.has(tile)) for (const id of sheet.ids) homes.set(id, tile);
    return sheet;
  }

  async function readAgain(ids: Set<string>): Promise<void> {
    const rows = await executePrepared<SketchRow>(db, byIdStatement, { ids: [...ids], since });
    const touched = new Map<Tile, SketchRow[]>();
    for (const id of ids) {
      const home = homes.get(id);
      if (home) touched.set(home, []);
      homes.delete(id);
    }
    for (const row of rows) {
      const tile = tileAt(row);
      if (!touched.has(tile)) touched.set(tile, []);
      touched.get(tile)?.push(row);
    }
    for (const [tile, arrived] of touched) {
      const sheet = sheets.peek(tile);
      if (!sheet) continue;
      const staying = sheet.ids.map((_, row) => sketchAt(sheet, row)).filter(({ id }) => !ids.has(id));
      for (const { id } of arrived) homes.set(id, tile);
      sheets.set(tile, sheetOf(staying.concat(arrived.map((row) => sketchOf(row, lexicons)))));
    }
  }

  const corners = await executePrepared<Position & { spots: number }>(db, tilesStatement);
  const unread = new Set(corners.map(tileAt));
  if (corners.reduce((sum, { spots }) => sum + spots, 0) > sketchLimits.spots) unread.clear();
  return {
    tiles,
    unread,
    lexicons,
    sheetIn: (tile: Tile) => sheets.get(tile) ?? inTurn(async () => sheets.get(tile) ?? readTile(tile)),
    readAgain,
    serveAt: (now: Date) =>
      since <= now &&
      Object.values(lexicons).reduce((sum, { values }) => sum + values.length, 0) <= sketchLimits.lexicon,
  };
}
