import { addDays } from "@/lib/core/brussels-time";
import { parseStay } from "@/lib/core/parse-stay";
import { isRefusal } from "@/lib/core/refusal";
import { countDays, type Stay } from "@/lib/core/stay";
import type { Platform } from "@/lib/platform/context";
import { demandOf, type FinderContext, type FindSpots, type Match, noDemand, spotFinder } from "./find-spots";
import { searchLimits } from "./search-input";
import type { Alternatives } from "./search-result";
import { foundSpot, type Search, searchUrl, spotLinkOf } from "./understood-search";

const furthestShiftDays = 21;

/** What would work for a search that found nothing. Each alternative changes one thing, and has been tried. */
export async function findAlternatives(
  context: FinderContext & Pick<Platform, "settings">,
  { search, find, now }: { search: Search; find: FindSpots; now: Date },
): Promise<Alternatives> {
  const area = { centre: search.place, radiusKm: search.radiusKm };
  const question = { area, demand: demandOf(search.stay, now), wanted: 1 };

  function offer(changes: Partial<Search>, match: Match) {
    const changed = { ...search, ...changes };
    return {
      url: searchUrl(context.settings, changed),
      spot: foundSpot(context.settings, spotLinkOf(changed), match),
    };
  }

  async function further() {
    const { maxRadiusKm } = searchLimits;
    if (search.radiusKm === maxRadiusKm) return null;
    const [match] = await find({ ...question, area: { ...area, radiusKm: maxRadiusKm } });
    if (!match) return null;
    // The distance was rounded, perhaps down.
    const radiusKm = Math.min(Math.ceil((match.distanceM + 0.5) / 1000), maxRadiusKm);
    return { radius_km: radiusKm, ...offer({ radiusKm }, match) };
  }

  async function otherDays() {
    // What no day can change is tried once, instead of for each of them.
    const lasting = search.filters.max_total
      ? spotFinder(context, { ...search.filters, max_total: undefined })
      : find;
    if ((await lasting({ ...question, demand: noDemand })).length === 0) return [];
    const offers: Alternatives["other_days"] = [];
    const directions = new Set([1, -1]);
    for (let days = 1; days <= furthestShiftDays; days++) {
      for (const direction of directions) {
        const stay = shifted(search.stay, direction * days, now);
        const [match] = stay ? await find({ ...question, demand: demandOf(stay, now) }) : [];
        if (!stay || !match) continue;
        offers.push({ ...stay, days: countDays(stay), ...offer({ stay }, match) });
        directions.delete(direction);
      }
    }
    return offers;
  }

  async function withoutFilters() {
    if (Object.values(search.filters).every((filter) => filter === undefined)) return null;
    const [match] = await spotFinder(context, {})(question);
    return match ? offer({ filters: {} }, match) : null;
  }

  const found = await Promise.all([further(), otherDays(), withoutFilters()]);
  return { further: found[0], other_days: found[1], without_filters: found[2] };
}

/** The same stay some days earlier or later, if a driver may ask for it. */
function shifted(stay: Stay, days: number, now: Date): Stay | undefined {
  try {
    return parseStay({ ...stay, from: addDays(stay.from, days), to: addDays(stay.to, days) }, now);
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}
