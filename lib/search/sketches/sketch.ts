import { sql } from "drizzle-orm";
import { minuteMs } from "@/lib/core/brussels-time";
import { onlyRates, type Rates } from "@/lib/core/price-stay";
import { type SpotFeature, type SpotType, spotFeatures, spotTypes } from "@/lib/core/spot";
import type { Period } from "@/lib/core/stay";
import { alwaysOpen, type WeekMask } from "@/lib/core/weekly-hours";
import { isNearLowEmissionZone } from "@/lib/listings/low-emission-zones";
import type { PublicSpotRow } from "@/lib/listings/public-spot";
import { wordsOf } from "../keywords";
import { Lexicon } from "./lexicon";

/** Periods in order, as start, end, start, end, in minutes since 1970. */
export type Minutes = Int32Array;

/** What many spots have in common. A sketch holds their numbers. */
export interface Lexicons {
  hours: Lexicon<{ mask: WeekMask; bits: bigint }>;
  rates: Lexicon<Rates>;
  words: Lexicon<string>;
}

export const createLexicons = (): Lexicons => ({
  hours: new Lexicon(),
  rates: new Lexicon(),
  words: new Lexicon(),
});

const wholeNumbers = [
  "traits",
  "lengthCm",
  "widthCm",
  "heightCm",
  "noticeMinutes",
  "hours",
  "rates",
] as const;
type WholeNumber = (typeof wholeNumbers)[number];

/** As much of a published spot as it takes to tell whether a search wants it. */
export interface Sketch extends Record<WholeNumber, number> {
  id: string;
  x: number;
  y: number;
  words: ArrayLike<number>;
  full: ArrayLike<number>;
}

/** Lists laid end to end. A row's list runs from its start to the next row's. */
interface Lists {
  items: Int32Array;
  starts: Int32Array;
}

/** Sketches as columns. A pass over objects would spend most of its time waiting for memory. */
export interface Sheet extends Record<WholeNumber, Int32Array> {
  ids: string[];
  /** Not typed, as a search makes thousands of shorter ones. */
  rows: number[];
  x: Float64Array;
  y: Float64Array;
  words: Lists;
  full: Lists;
}

export type SketchRow = Omit<PublicSpotRow, "weeklyHours"> &
  Pick<Sketch, "x" | "y"> & { weeklyHours: WeekMask | null; fullPeriods: number[][] };

/** Takes the placeholder `since`, before which it does not matter when a spot was full. */
export const sketchColumns = sql`
  id, position[0] as x, position[1] as y, latitude, longitude, name, type, to_json(features) as features,
  street, postcode, city, description,
  max_length_cm as "maxLengthCm", max_width_cm as "maxWidthCm", max_height_cm as "maxHeightCm",
  notice_minutes as "noticeMinutes", nullif(weekly_hours, ~0::bit(672)) as "weeklyHours",
  day_price as "dayPrice", hour_price as "hourPrice", weekend_price as "weekendPrice", week_price as "weekPrice",
  month_price as "monthPrice", date_prices as "datePrices",
  to_json(array(
    select array[floor(date_part('epoch', lower(period)) / 60), ceil(date_part('epoch', upper(period)) / 60)]::integer[]
    from unnest(full_during * tstzmultirange(tstzrange(${sql.placeholder("since")}, '3000-01-01'))) as period
  )) as "fullPeriods"`;

const noLimitCm = 2 ** 30;

export function sketchOf(row: SketchRow, lexicons: Lexicons): Sketch {
  const [mask, rates] = [row.weeklyHours ?? alwaysOpen, onlyRates(row)];
  const zone: SpotFeature[] = isNearLowEmissionZone(row) ? ["low_emission_zone"] : [];
  return {
    id: row.id,
    x: row.x,
    y: row.y,
    traits: traitsOf([row.type, ...row.features, ...zone]),
    lengthCm: row.maxLengthCm ?? noLimitCm,
    widthCm: row.maxWidthCm ?? noLimitCm,
    heightCm: row.maxHeightCm ?? noLimitCm,
    noticeMinutes: row.noticeMinutes,
    hours: lexicons.hours.numberOf(mask, (mask) => ({ mask, bits: bitsOf(mask) })),
    rates: lexicons.rates.numberOf(JSON.stringify(Object.values(rates)), () => rates),
    words: wordsOf(row).map((word) => lexicons.words.numberOf(word, String)),
    full: row.fullPeriods.flat(),
  };
}

export function sheetOf(sketches: Sketch[]): Sheet {
  const columns = wholeNumbers.map((name) => [name, new Int32Array(sketches.map((sketch) => sketch[name]))]);
  return {
    ids: sketches.map(({ id }) => id),
    rows: sketches.map((_, row) => row),
    x: new Float64Array(sketches.map(({ x }) => x)),
    y: new Float64Array(sketches.map(({ y }) => y)),
    words: endToEnd(sketches.map(({ words }) => words)),
    full: endToEnd(sketches.map(({ full }) => full)),
    ...(Object.fromEntries(columns) as Record<WholeNumber, Int32Array>),
  };
}

function endToEnd(lists: ArrayLike<number>[]): Lists {
  const items = new Int32Array(lists.reduce((count, { length }) => count + length, 0));
  const starts = new Int32Array(lists.length + 1);
  lists.forEach((list, row) => {
    items.set(list, at(starts, row));
    starts[row + 1] = at(starts, row) + list.length;
  });
  return { items, starts };
}

export function sketchAt(sheet: Sheet, row: number): Sketch {
  const listOf = ({ items, starts }: Lists) => items.subarray(starts[row], starts[row + 1]);
  return {
    id: sheet.ids[row] as string,
    x: sheet.x[row] as number,
    y: sheet.y[row] as number,
    traits: at(sheet.traits, row),
    lengthCm: at(sheet.lengthCm, row),
    widthCm: at(sheet.widthCm, row),
    heightCm: at(sheet.heightCm, row),
    noticeMinutes: at(sheet.noticeMinutes, row),
    hours: at(sheet.hours, row),
    rates: at(sheet.rates, row),
    words: listOf(sheet.words),
    full: listOf(sheet.full),
  };
}

export const at = (column: Int32Array, row: number) => column[row] as number;

const traits = [...spotTypes, ...spotFeatures];

/** A bit for each type and feature. */
export const traitsOf = (names: readonly (SpotType | SpotFeature)[]) =>
  names.reduce((bits, name) => bits | (1 << traits.indexOf(name)), 0);

export const bitsOf = (mask: WeekMask) => BigInt(`0b${mask}`);

export function minutesOfPeriods(periods: Period[]): Minutes {
  const minutes = new Int32Array(2 * periods.length);
  periods.forEach(({ start, end }, index) => {
    minutes[2 * index] = Math.floor(start.getTime() / minuteMs);
    minutes[2 * index + 1] = Math.ceil(end.getTime() / minuteMs);
  });
  return minutes;
}

export function isFullDuring({ full: { items, starts } }: Sheet, row: number, needed: Minutes): boolean {
  const end = at(starts, row + 1);
  for (let taken = at(starts, row), need = 0; taken < end && need < needed.length; ) {
    if (at(items, taken + 1) <= at(needed, need)) taken += 2;
    else if (at(needed, need + 1) <= at(items, taken)) need += 2;
    else return true;
  }
  return false;
}
