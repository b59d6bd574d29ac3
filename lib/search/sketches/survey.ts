import { type Position, project } from "@/lib/core/geo";
import type { Cents } from "@/lib/core/money";
import type { Floor } from "@/lib/core/price-floor";
import type { Platform } from "@/lib/platform/context";
import { keywordsMetBy, readKeywords } from "../keywords";
import type { Area } from "../nearby-spots";
import { at, type Lexicons, type Sheet } from "./sketch";
import { currentSketches, type Sketches, type Tile, tileM } from "./sketch-store";

/** Above any real total, and still a small integer. */
export const unwanted: Cents = 2 ** 30 - 1;

/** The rows of a sheet that are still of interest. */
export type RowsOf = (sheet: Sheet) => number[];

/** One request's use of the sketches. What it works out serves all the searches that the request tries. */
export interface Survey {
  lexicons: Lexicons;
  /** Shows each tile's sheet, the nearest first, until the next lies beyond the metres that `look` returns. */
  walk(area: Area, look: (sheet: Sheet) => number): Promise<void>;
  holding(typed: string): RowsOf;
  /** Gives a column with the floor for each set of rates. */
  floorsOf(floor: Floor): () => Int32Array;
}

/** Most requests never need their survey. */
export type LazySurvey = () => Promise<Survey>;

export function lazySurvey({ db, clock }: Pick<Platform, "db" | "clock">): LazySurvey {
  let survey: Promise<Survey> | undefined;
  return () => {
    survey ??= currentSketches(db, clock.now()).then(surveyOf);
    return survey;
  };
}

function surveyOf({ tiles, lexicons, sheetIn }: Sketches): Survey {
  const byKeywords = new Map<string, RowsOf>();
  const byFloor = new Map<string, () => Int32Array>();
  let route: { area: Area; stops: { tile: Tile; metres: number }[] } | undefined;

  function stopsIn(area: Area) {
    if (route?.area.centre !== area.centre || route.area.radiusKm < area.radiusKm) {
      const origin = project(area.centre);
      const stops = [...tiles.values()]
        .map((tile) => ({ tile, metres: metresToTile(origin, tile) }))
        .filter(({ metres }) => metres <= area.radiusKm * 1000);
      route = { area, stops: stops.sort((a, b) => a.metres - b.metres) };
    }
    return route.stops;
  }

  return {
    lexicons,
    async walk(area, look) {
      let reachM = Infinity;
      for (const { tile, metres } of stopsIn(area)) {
        if (metres > Math.min(reachM, area.radiusKm * 1000)) return;
        if (metres + tileM * Math.SQRT2 < (area.emptyToKm ?? 0) * 1000) continue;
        const sheet = sheetIn(tile);
        reachM = look(sheet instanceof Promise ? await sheet : sheet);
      }
    },
    holding(typed) {
      const rowsOf = byKeywords.get(typed) ?? holdingAll(lexicons, readKeywords(typed));
      byKeywords.set(typed, rowsOf);
      return rowsOf;
    },
    floorsOf({ key, at }) {
      const floors = byFloor.get(key) ?? lexicons.rates.answering((rates) => Math.min(at(rates), unwanted));
      byFloor.set(key, floors);
      return floors;
    },
  };
}

function metresToTile({ x, y }: Position, tile: Tile): number {
  const east = Math.max(0, tile.x - x, x - tile.x - tileM);
  const north = Math.max(0, tile.y - y, y - tile.y - tileM);
  return Math.sqrt(east * east + north * north);
}

function holdingAll(lexicons: Lexicons, keywords: string[]): RowsOf {
  const [answers, all] = [lexicons.words.answering(keywordsMetBy(keywords)), 2 ** keywords.length - 1];
  return keeping(
    ({ rows }) => rows,
    ({ words: { items, starts } }) => {
      const metBy = answers();
      return (row) => {
        let met = 0;
        for (let word = at(starts, row), end = at(starts, row + 1); word < end && met !== all; word++)
          met |= at(metBy, at(items, word));
        return met === all;
      };
    },
  );
}

/** Narrows the rows further, once for each sheet. */
export function keeping(rowsOf: RowsOf, testFor: (sheet: Sheet) => (row: number) => boolean): RowsOf {
  const kept = new Map<Sheet, number[]>();
  return (sheet) => {
    const known = kept.get(sheet);
    if (known) return known;
    const rows = rowsOf(sheet);
    if (rows.length === 0) return rows;
    const narrowed = rows.filter(testFor(sheet));
    kept.set(sheet, narrowed);
    return narrowed;
  };
}
