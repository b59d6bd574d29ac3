import { type Position, project } from "@/lib/core/geo";
import type { Cents } from "@/lib/core/money";
import { type Floor, floorOfAny, floorOfTotal } from "@/lib/core/price-floor";
import { minimumTotal, type Rates, totalOfStay } from "@/lib/core/price-stay";
import { spotTypes } from "@/lib/core/spot";
import type { Period, Stay, StayPart } from "@/lib/core/stay";
import { givenDimensions } from "@/lib/core/vehicle";
import type { WeekMask } from "@/lib/core/weekly-hours";
import type { AvailabilityFilter } from "@/lib/listings/availability/availability-filter";
import { compareRanks, type Rank, type SortOrder } from "../cursor";
import type { Area } from "../nearby-spots";
import type { Filters } from "../search-input";
import {
  at,
  bitsOf,
  isFullDuring,
  type Lexicons,
  type Minutes,
  minutesOfPeriods,
  type Sheet,
  traitsOf,
} from "./sketch";
import { keeping, type LazySurvey, type RowsOf, type Survey, unwanted } from "./survey";

/** What is asked of a spot, and what it is priced for. */
export interface StayFilter {
  availability: AvailabilityFilter;
  periods: Period[];
  stay: Stay;
  parts: StayPart[];
}

interface Page {
  area: Area;
  wanted: number;
  sort?: SortOrder;
  after?: Rank;
}

export interface Candidate {
  id: string;
  weeklyHours: WeekMask;
  noticeMinutes: number;
  rates: Rates;
  isFullDuring(needed: Minutes): boolean;
}

/** Looks through the sketches for what `is_offered`, `passes_filters` and the price rule will accept. */
export interface SketchFilter {
  ranked(query: Page & { when: StayFilter }): Promise<Rank[]>;
  /** The index of the first stay for which the area has a spot, or -1. Give at most `staysAtOnce`. */
  firstOffered(area: Area, whens: StayFilter[]): Promise<number>;
  /** The nearest that pass the filters, free or not and at any price, and are `open` during a stay's hours. */
  nearest(
    area: Area,
    wanted: number,
    hours?: { when: StayFilter; open: "wholly" | "in part" },
  ): Promise<Candidate[]>;
}

/** Each has a bit in a small integer. */
export const staysAtOnce = 30;
/** The one bit that is no stay's. */
const asked = 1 << staysAtOnce;

const anyTotal = unwanted - 1;

interface FilteredSurvey extends Survey {
  rowsOf: RowsOf;
  maxTotal: Cents;
}

export function filterSketches(lazySurvey: LazySurvey, filters: Filters): SketchFilter {
  let begun: Promise<FilteredSurvey> | undefined;
  const maxTotal = Math.min(filters.max_total ?? anyTotal, anyTotal);
  function begin() {
    begun ??= lazySurvey().then((survey) => ({ ...survey, rowsOf: passing(survey, filters), maxTotal }));
    return begun;
  }

  const byFloor = new Map<string, RowsOf>();
  /** Without what is too dear on any dates, which the alternatives would otherwise meet again and again. */
  async function beginFor(whens: StayFilter[]): Promise<FilteredSurvey> {
    const survey = await begin();
    if (maxTotal === anyTotal) return survey;
    const floor = floorOfAny(whens);
    const rowsOf = byFloor.get(floor.key) ?? withinReach(survey, floor);
    byFloor.set(floor.key, rowsOf);
    return { ...survey, rowsOf };
  }

  const isTooLow = maxTotal < minimumTotal;
  return {
    ranked: async (query) => (isTooLow ? [] : ranked(await beginFor([query.when]), query)),
    firstOffered: async (area, whens) =>
      isTooLow || whens.length === 0 ? -1 : firstOffered(await beginFor(whens), area, whens),
    nearest: async (area, wanted, hours) => nearest(await begin(), { area, wanted }, hours),
  };
}

/** What no stay changes: keywords, type, features and sizes. */
function passing(survey: Survey, filters: Filters): RowsOf {
  const holding: RowsOf = filters.keywords ? survey.holding(filters.keywords) : ({ rows }) => rows;
  if (!filters.type && !filters.features && givenDimensions(filters).length === 0) return holding;
  const [types, features] = [traitsOf(filters.type ?? spotTypes), traitsOf(filters.features ?? [])];
  const {
    vehicle_length_cm: length = 0,
    vehicle_width_cm: width = 0,
    vehicle_height_cm: height = 0,
  } = filters;
  return keeping(
    holding,
    ({ traits, lengthCm, widthCm, heightCm }) =>
      (row) =>
        (at(traits, row) & types) !== 0 &&
        (at(traits, row) & features) === features &&
        at(lengthCm, row) >= length &&
        at(widthCm, row) >= width &&
        at(heightCm, row) >= height,
  );
}

function withinReach({ rowsOf, floorsOf, maxTotal }: FilteredSurvey, floor: Floor): RowsOf {
  const answers = floorsOf(floor);
  return keeping(rowsOf, ({ rates }) => {
    const floors = answers();
    return (row) => at(floors, at(rates, row)) <= maxTotal;
  });
}

function ranked(survey: FilteredSurvey, { when, ...page }: Page & { when: StayFilter }) {
  const { lexicons } = survey;
  const { availability, stay, parts } = when;
  const [needed, floor] = [minutesOfPeriods(when.periods), floorOfTotal(when)];
  const openness = openOn(lexicons, [when]);
  // Zero until asked for. Then minus the floor, until that no longer rules the rates out. Then the total.
  const prices = lexicons.rates.notes();
  return best(survey, page, (sheet) => {
    const [isOpen, known] = [openness(), prices()];
    return (row, ceiling) => {
      if (at(isOpen, at(sheet.hours, row)) === 0) return unwanted;
      const number = at(sheet.rates, row);
      const rates = lexicons.rates.values[number] as Rates;
      if (at(known, number) === 0) known[number] = -Math.min(Math.max(1, floor.at(rates)), unwanted);
      if (Math.abs(at(known, number)) > ceiling) return unwanted;
      if (at(sheet.noticeMinutes, row) > availability.noticeMinutes || isFullDuring(sheet, row, needed))
        return unwanted;
      if (at(known, number) < 0) known[number] = Math.min(totalOfStay(rates, stay, parts), unwanted);
      return at(known, number);
    };
  });
}

async function nearest(
  survey: FilteredSurvey,
  page: Page,
  hours: Parameters<SketchFilter["nearest"]>[2],
): Promise<Candidate[]> {
  const { lexicons } = survey;
  const [needed, byMonth] = [hours ? bitsOf(hours.when.availability.hours) : 0n, hours?.when.stay.monthly];
  const fitting = lexicons.hours.answering(({ bits }) =>
    Number(hours?.open === "in part" ? ![0n, needed].includes(bits & needed) : (bits & needed) === needed),
  );
  const ratesAt = (sheet: Sheet, row: number) => lexicons.rates.values[at(sheet.rates, row)] as Rates;
  const found = await best(survey, page, (sheet) => {
    const fits = fitting();
    return (row) =>
      at(fits, at(sheet.hours, row)) && (!byMonth || ratesAt(sheet, row).monthPrice) ? 0 : unwanted;
  });
  return found.map(({ id, sheet, row }) => ({
    id,
    weeklyHours: lexicons.hours.values[at(sheet.hours, row)]?.mask as WeekMask,
    noticeMinutes: at(sheet.noticeMinutes, row),
    rates: ratesAt(sheet, row),
    isFullDuring: (minutes) => isFullDuring(sheet, row, minutes),
  }));
}

/** A page of ranks. `totalsIn` gives a row's total, or `unwanted`, which it may also give for one over the ceiling. */
async function best(
  { walk, rowsOf, maxTotal }: FilteredSurvey,
  { area, wanted, sort = "distance", after }: Page,
  totalsIn: (sheet: Sheet) => (row: number, ceiling: Cents) => Cents,
) {
  const [compare, origin, radiusM] = [compareRanks[sort], project(area.centre), area.radiusKm * 1000];
  const [fromM, fromTotal] = sort === "price" ? [0, after?.total ?? 0] : [after?.distanceM ?? 0, 0];
  let found: (Rank & { sheet: Sheet; row: number })[] = [];
  let [toM, ceiling] = [Math.ceil(radiusM), maxTotal];

  /** Once the page is full, nothing beyond its last can get in. */
  function cut() {
    found = found.sort(compare).slice(0, wanted);
    const last = found[wanted - 1];
    if (last && sort === "price") ceiling = last.total;
    else if (last) toM = last.distanceM;
  }

  await walk(area, (sheet) => {
    const [rows, totalAt, before] = [rowsOf(sheet), totalsIn(sheet), found.length];
    for (const row of rows) {
      const metres = metresTo(origin, sheet, row);
      if (metres > radiusM || metres < fromM - 0.5 || metres > toM + 0.5) continue;
      const total = totalAt(row, ceiling);
      if (total > ceiling || total < fromTotal) continue;
      const rank = { distanceM: Math.round(metres), total, id: sheet.ids[row] as string, sheet, row };
      if ((!after || compare(rank, after) > 0) && found.push(rank) >= 2 * wanted + 20) cut();
    }
    if (before < wanted && found.length >= wanted) cut();
    return toM + 0.5;
  });
  cut();
  return found;
}

/** One pass for all the stays: each is a bit, which a spot's hours, rates and bookings may strike out. */
async function firstOffered(
  { walk, rowsOf, maxTotal, lexicons }: FilteredSurvey,
  area: Area,
  whens: StayFilter[],
) {
  const [origin, radiusM] = [project(area.centre), area.radiusKm * 1000];
  const needs = whens.map(({ periods }) => minutesOfPeriods(periods));
  const [openness, affordableAt] = [openOn(lexicons, whens), affordableOn(whens, maxTotal)];
  // For each set of rates, zero until asked for. Then the stays that may be within the highest total.
  const affordability = lexicons.rates.notes();
  let [first, earlier] = [-1, 2 ** whens.length - 1];

  await walk(area, (sheet) => {
    const [rows, open, affordable] = [rowsOf(sheet), openness(), affordability()];
    for (const row of rows) {
      const rates = at(sheet.rates, row);
      const openFor = earlier & at(open, at(sheet.hours, row));
      if (openFor === 0 || metresTo(origin, sheet, row) > radiusM) continue;
      affordable[rates] ||= asked | affordableAt(lexicons.rates.values[rates] as Rates);
      for (let left = openFor & at(affordable, rates); left !== 0; left &= left - 1) {
        const bit = left & -left;
        const index = 31 - Math.clz32(bit);
        if (isFullDuring(sheet, row, needs[index] as Minutes)) continue;
        const { availability, stay, parts } = whens[index] as StayFilter;
        if (at(sheet.noticeMinutes, row) > availability.noticeMinutes) continue;
        if (totalOfStay(lexicons.rates.values[rates] as Rates, stay, parts) > maxTotal) {
          affordable[rates] = at(affordable, rates) & ~bit;
          continue;
        }
        [first, earlier] = [index, bit - 1];
        break;
      }
    }
    return earlier === 0 ? -1 : Infinity;
  });
  return first;
}

/** For each set of opening hours, a bit for each stay that they cover. */
function openOn({ hours }: Lexicons, whens: StayFilter[]) {
  const needs = whens.map(({ availability }) => bitsOf(availability.hours));
  return hours.answering(({ bits }) =>
    needs.reduce((open, needed, index) => ((bits & needed) === needed ? open | (1 << index) : open), 0),
  );
}

/** Gives for a set of rates a bit for each stay whose floor is within the highest total. */
function affordableOn(whens: StayFilter[], maxTotal: Cents): (rates: Rates) => number {
  if (maxTotal === anyTotal) return () => -1;
  const alike = new Map<string, { floor: Floor; stays: number }>();
  for (const [index, when] of whens.entries()) {
    const floor = floorOfTotal(when);
    alike.set(floor.key, { floor, stays: (alike.get(floor.key)?.stays ?? 0) | (1 << index) });
  }
  const floors = [...alike.values()];
  return (rates) => {
    let affordable = 0;
    for (const { floor, stays } of floors) if (floor.at(rates) <= maxTotal) affordable |= stays;
    return affordable;
  };
}

function metresTo(origin: Position, { x, y }: Sheet, row: number): number {
  const east = (x[row] as number) - origin.x;
  const north = (y[row] as number) - origin.y;
  return Math.sqrt(east * east + north * north);
}
