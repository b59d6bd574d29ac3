import { gregorianEaster } from "date-easter";
import { eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { userIdOf } from "@/lib/core/actor";
import { addDays, type Day, today } from "@/lib/core/brussels-time";
import { flagInput, parseInput } from "@/lib/core/input";
import { overlap } from "@/lib/core/periods";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { lockChosenSpots, type SpotChoice } from "../own-spots";
import { comingYear, lockSpots, replaceClosures } from "./automatic-closures";
import { tellNewClashes } from "./clashes";
import { holidaySpots } from "./tables";

const holidaysInput = z.object({ closed: flagInput });

/** Closes spots on public holidays from now on, or reopens those days. */
export function setHolidays(
  { db, clock }: Store,
  input: SpotChoice & { closed?: unknown },
): Promise<boolean> {
  return db.transaction(async (tx) => {
    const store = { db: tx, clock };
    const spotIds = await lockChosenSpots(tx, input);
    const { closed } = parseInput(holidaysInput, input);
    await tx.delete(holidaySpots).where(inArray(holidaySpots.spotId, spotIds));
    if (closed) {
      await tx.insert(holidaySpots).values(spotIds.map((spotId) => ({ spotId })));
      await closeHolidays(store, userIdOf(input.actor), spotIds);
    } else await replaceClosures(store, spotIds, { source: "holidays" }, []);
    return closed;
  });
}

/** Closes each holiday as it comes within reach. */
export async function sweepHolidays({ db, clock }: Store): Promise<void> {
  const chosen = await db
    .select({ id: spots.id, ownerId: spots.ownerId })
    .from(holidaySpots)
    .innerJoin(spots, eq(spots.id, holidaySpots.spotId));
  for (const { id, ownerId } of chosen) {
    await db.transaction(async (tx) => {
      const stillChosen = await listHolidaySpots(tx, await lockSpots(tx, ownerId, [id]));
      await closeHolidays({ db: tx, clock }, ownerId, stillChosen);
    });
  }
}

export async function listHolidaySpots(db: Database, spotIds: string[]): Promise<string[]> {
  const rows = await db.select().from(holidaySpots).where(inArray(holidaySpots.spotId, spotIds));
  return rows.map(({ spotId }) => spotId);
}

async function closeHolidays(store: Store, ownerId: string, spotIds: string[]): Promise<void> {
  const occurrences = comingHolidays(store.clock.now()).map((day) => {
    const { start, end } = periodOf(wholeDays(day));
    // As one event that repeats, so that a monthly driver is worth one mail and not ten a year.
    return { event: "holidays", start: start.getTime(), end: end.getTime() };
  });
  await replaceClosures(store, spotIds, { source: "holidays" }, occurrences);
  await tellNewClashes(store, { ownerId, source: "holidays", spotIds }, occurrences);
}

export function comingHolidays(now: Date): Day[] {
  const year = Number(today(now).slice(0, 4));
  return [year, year + 1]
    .flatMap(publicHolidays)
    .filter((day) => overlap(periodOf(wholeDays(day)), comingYear(now)));
}

const fixedDates = ["01-01", "05-01", "07-21", "08-15", "11-01", "11-11", "12-25"];
const daysAfterEaster = { easterMonday: 1, ascension: 39, whitMonday: 50 };

/** The ten of Belgian law. A day off that replaces one in a weekend differs by employer, and is not among them. */
export function publicHolidays(year: number): Day[] {
  const easter = gregorianEaster(year).toString();
  return [
    ...fixedDates.map((date) => `${year}-${date}`),
    ...Object.values(daysAfterEaster).map((days) => addDays(easter, days)),
  ].sort();
}
