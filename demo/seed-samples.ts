import { inArray } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { ensureUser } from "@/lib/auth/users";
import { roles } from "@/lib/core/actor";
import type { Day } from "@/lib/core/brussels-time";
import { addDays, today, weekdayOf } from "@/lib/core/brussels-time";
import type { SpotFeature, SpotType } from "@/lib/core/spot";
import { periodOf, type Weekday, weekdayCodes, wholeDays } from "@/lib/core/stay";
import { alwaysOpen } from "@/lib/core/weekly-hours";
import { occupancies } from "@/lib/listings/availability/tables";
import { listingChecks } from "@/lib/listings/checks/tables";
import type { Listing } from "@/lib/listings/listing";
import { listingSchema } from "@/lib/listings/listing";
import type { StoredListing } from "@/lib/listings/stored-listings";
import { saveListings } from "@/lib/owners/save-listings";
import { setTaxDetails } from "@/lib/owners/tax/set-tax-details";
import type { Platform } from "@/lib/platform/context";
import { seededRandom } from "@/lib/platform/seeded-random";
import { grantRole } from "@/lib/staff/change-role";
import { sampleOwnerEmail, sampleStaffEmail } from "./sample-accounts";
import type { SampleArea } from "./sample-areas";
import { sampleAreas } from "./sample-areas";
import { sampleTaxDetails } from "./sample-businesses";
import { sampleTexts } from "./sample-texts";

const areaOwnerEmail = ({ key }: SampleArea) => `samples-${key}@example.com`;

const sampleOwnerDetails = { name: "Sample owner", phone: "0470 12 34 56" };

const isSampleOwners = ({ reference }: Listing) => /^gent-sint-pieters-[1-5]$/.test(reference);

/** Runs once for each database, so a restart neither repeats the samples nor undoes an edit. Says whether it ran. */
export async function seedSamples({
  db,
  clock,
  settings,
}: Pick<Platform, "db" | "clock" | "settings">): Promise<boolean> {
  return db.transaction(async (tx) => {
    if ((await tx.$count(users, inArray(users.email, sampleAreas.map(areaOwnerEmail)))) > 0) return false;
    const firstDay = today(clock.now());
    const listingsIn = (area: SampleArea) =>
      Array.from({ length: area.spots }, (_, index) => sampleListing(area, index, firstDay));
    const save = async (email: string, listings: Listing[], turn: number) => {
      const ownerId = await ensureUser({ db: tx }, email);
      const details = { ...sampleOwnerDetails, ...sampleTaxDetails(turn) };
      await setTaxDetails(
        { db: tx, clock, settings },
        { actor: { kind: "operator" }, owner: email, ...details },
      );
      const { changes } = await saveListings({ db: tx, clock }, { ownerId, listings, publish: true });
      return changes.map(({ after }) => after);
    };
    const taken = [];
    const spotIds = [];
    for (const [turn, area] of sampleAreas.entries()) {
      const listings = listingsIn(area).filter((listing) => !isSampleOwners(listing));
      const saved = await save(areaOwnerEmail(area), listings, turn + 3);
      spotIds.push(...saved.map(({ id }) => id));
      for (const spot of saved)
        taken.push(...sampleOccupancy(spot, firstDay), ...sampleDaysOff(spot, firstDay));
    }
    await tx.insert(occupancies).values(taken);
    // Of the first listings, only the sample owner's is left for staff to check.
    await tx.delete(listingChecks).where(inArray(listingChecks.spotId, spotIds));
    await save(sampleOwnerEmail, sampleAreas.flatMap(listingsIn).filter(isSampleOwners), 0);
    for (const role of roles)
      await grantRole(
        { db: tx, clock },
        { actor: { kind: "operator" }, email: sampleStaffEmail(role), role },
      );
    return true;
  });
}

/** Some spots are wholly or partly taken for a few days in the coming weeks. */
function sampleOccupancy(spot: StoredListing, firstDay: Day): (typeof occupancies.$inferInsert)[] {
  const { between, chance } = seededRandom(`taken:${spot.reference}`);
  if (spot.opening_hours !== alwaysOpen || !chance(0.3)) return [];
  return Array.from({ length: between(1, Math.min(spot.spaces, 3)) }, () => {
    const from = addDays(firstDay, between(0, 12));
    return {
      spotId: spot.id,
      kind: "booking",
      during: periodOf(wholeDays(from, addDays(from, between(0, 3)))),
    };
  });
}

/** Every sixth spot is closed on two Wednesdays next month, so that a commuter finds it free on all but those. */
function sampleDaysOff(spot: StoredListing, firstDay: Day): (typeof occupancies.$inferInsert)[] {
  if (Number(spot.reference.split("-").at(-1)) % 6 !== 0) return [];
  return [5, 6].map((weeks) => ({
    spotId: spot.id,
    kind: "closure",
    during: periodOf(wholeDays(weekdayAfter(firstDay, weeks, "we"))),
  }));
}

/** That day of the week which lies so many weeks after this one. */
const weekdayAfter = (day: Day, weeks: number, weekday: Weekday) =>
  addDays(day, 7 * weeks + weekdayCodes.indexOf(weekday) - weekdayOf(day));

const types: SpotType[] = [
  "garage",
  "driveway",
  "garage",
  "lot",
  "driveway",
  "carport",
  "garage",
  "driveway",
];

const partTimeHours = [
  "Mo-Fr 08:00-17:30",
  "Mo-Fr 07:00-19:00",
  "Mo-Su 06:00-23:00",
  "Mo-Fr 18:00-08:00; Sa,Su 00:00-24:00",
];

type Limits = [length: number | null, width: number | null, height: number | null];

/** In centimetres. Most take a car, a few a van or a camper, and some owners have not measured. */
// biome-ignore format: one type a line reads as a table
const limitsByType: Record<SpotType, Limits[]> = {
  garage: [[500, 230, 200], [550, 250, 210], [480, 220, 190], [520, 240, 200], [620, 280, 270], [null, null, 190]],
  carport: [[550, 250, 220], [750, 300, 320], [500, 230, 210]],
  driveway: [[520, 250, null], [800, 300, 350], [480, null, null], [620, 260, 280], [null, null, null], [550, 240, null]],
  lot: [[500, 240, 210], [900, 320, 400], [null, null, null], [520, 250, 240]],
};

function sampleLimits(type: SpotType, turn: number) {
  const [max_length_cm, max_width_cm, max_height_cm] = inTurn(limitsByType[type], turn);
  return { max_length_cm, max_width_cm, max_height_cm };
}

function sampleListing(area: SampleArea, index: number, firstDay: Day): Listing {
  const reference = `${area.key}-${index + 1}`;
  const { between, chance, pick } = seededRandom(reference);
  const texts = sampleTexts[area.language];
  // Streets, types and names take turns, so that neighbours in a list differ.
  const [street, postcode, city, latitude, longitude] = inTurn(area.streets, index);
  const type = inTurn(types, index + area.rate);
  const earlierOfType = Array.from({ length: index }).filter((_, i) => inTurn(types, i + area.rate) === type);
  const has: Record<SpotFeature, boolean> = {
    covered: type === "garage" || type === "carport",
    charger: chance(0.18),
    lit: chance(0.6),
    gated: type === "garage" || chance(type === "lot" ? 0.7 : 0.25),
    step_free: chance(0.5),
    low_emission_zone: area.lowEmissionZone ?? false,
  };
  const dayPrice = toHalves((area.rate * (between(75, 115) + (has.covered ? 10 : 0))) / 100);
  const listing = {
    reference,
    name: `${inTurn(texts.names[type], earlierOfType.length + area.spots)} ${area.near}`,
    type,
    street,
    house_number: String(between(2, 96)),
    postcode,
    city,
    latitude: latitude + between(-60, 60) / 1e5,
    longitude: longitude + between(-90, 90) / 1e5,
    spaces: type === "lot" ? between(3, 12) : pick([1, 1, 1, 1, 2]),
    day_price: dayPrice,
    hour_price: chance(0.75) ? Math.max(1, toHalves(dayPrice / 6)) : null,
    weekend_price: chance(0.3) ? toHalves(dayPrice * 0.8) : null,
    week_price: chance(0.6) ? Math.round(dayPrice * pick([4, 4.5, 5])) : null,
    opening_hours: chance(0.2) ? pick(partTimeHours) : null,
    ...sampleLimits(type, earlierOfType.length + area.rate),
    features: Object.entries(has).flatMap(([feature, present]) => (present ? feature : [])),
    description: [pick(texts.openers[type]), has.charger && texts.charger, pick(texts.closers)]
      .filter(Boolean)
      .join(" "),
    directions: pick(texts.directions[has.gated ? "gated" : "open"]),
    access_code: has.gated ? String(between(0, 9999)).padStart(4, "0") : null,
  };
  // A month costs about ten days, and less at a spot that is open part of the week.
  const daysPerMonth = between(8, 11) * (listing.opening_hours ? 0.7 : 1);
  return listingSchema.parse({
    ...listing,
    month_price: type === "garage" || index % 3 === 0 ? 5 * Math.round((dayPrice * daysPerMonth) / 5) : null,
    date_prices:
      area.hasEvents && index % 2 === 0 ? sampleEventPrices(firstDay, 2 * Math.round(dayPrice)) : null,
  });
}

/** A concert on a Saturday, and a fair from Thursday to Saturday. */
function sampleEventPrices(firstDay: Day, price: number): string {
  const on = (weeks: number, weekday: Weekday) => weekdayAfter(firstDay, weeks, weekday);
  return `${on(2, "sa")}=${price}; ${on(4, "th")}..${on(4, "sa")}=${price}`;
}

const inTurn = <Item>(items: Item[], turn: number) => items[turn % items.length] as Item;

const toHalves = (euros: number) => Math.round(euros * 2) / 2;
