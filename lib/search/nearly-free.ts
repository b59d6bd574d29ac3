import { sql } from "drizzle-orm";
import { countDays, neededPeriods } from "@/lib/core/stay";
import { maskOf } from "@/lib/core/weekly-hours";
import { fewDaysOf, restOfPattern, unavailableDays } from "@/lib/listings/availability/unavailable-days";
import { rangeLiteral } from "@/lib/platform/columns";
import type { Platform } from "@/lib/platform/context";
import { type FindSpots, sqlFiltersOf, stayFilter } from "./find-spots";
import { areaArguments } from "./nearby-spots";
import type { NearlyFree } from "./search-result";
import { foundSpot, type Search, spotLinkOf } from "./understood-search";

const limits = { looked: 1000, tried: 20, shown: 6 };

type Context = Pick<Platform, "db" | "clock" | "settings">;

/** The nearest spots that are free on all but a few of a pattern's days, each priced and linked for the rest. */
export async function findNearlyFree(
  context: Context,
  search: Search,
  find: FindSpots,
): Promise<NearlyFree[]> {
  const area = { centre: search.place, radiusKm: search.radiusKm };
  const found: NearlyFree[] = [];
  const candidates = await nearestLackingFew(context, search);
  const daysInTheWay = await unavailableDays(context, candidates, search.stay);
  for (const candidate of candidates) {
    const days = daysInTheWay(candidate);
    const stay = restOfPattern(search.stay, days);
    if (!stay) continue;
    const [match] = await find({
      area,
      when: stayFilter(stay, context.clock.now()),
      wanted: 1,
      ids: [candidate.id],
    });
    if (!match) continue;
    const spot = foundSpot(context.settings, spotLinkOf({ ...search, stay }), match);
    found.push({ unavailable_days: days, days: countDays(stay), spot });
    if (found.length === limits.shown) break;
  }
  return found;
}

/** Spots that are open at her hours, and are taken or need more notice on only a few of her days. */
async function nearestLackingFew({ db, clock }: Context, { place, radiusKm, stay, filters }: Search) {
  const now = clock.now();
  const periods = neededPeriods(stay, now);
  const hours = sql`${maskOf(periods)}::bit(672)`;
  const { types = null, features = null, sizesCm } = sqlFiltersOf(filters, stay);
  const { rows } = await db.execute<{ id: string; weeklyHours: string; noticeMinutes: number }>(sql`
    select id, weekly_hours as "weeklyHours", notice_minutes as "noticeMinutes"
    from (
      select spot.*, position <-> center(area) as metres
      from spots spot, circle(${areaArguments({ centre: place, radiusKm })}) as area
      where status = 'published' and position <@ area and (weekly_hours & ${hours}) = ${hours}
        and passes_filters(spot, ${sql.param(types)}, ${sql.param(features)}, ${sql.param(sizesCm)}, false, null)
      order by metres limit ${limits.looked}
    ) as nearest
    where (
      select count(*) from unnest(${sql.param(periods.map(rangeLiteral))}::tstzrange[]) as period
      where full_during && period
        or (notice_minutes > 0 and lower(period) < ${now}::timestamptz + notice_minutes * interval '1 minute')
    ) between 1 and ${fewDaysOf(stay)}
    order by metres, id limit ${limits.tried}`);
  return rows;
}
