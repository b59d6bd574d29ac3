import { inArray } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { ensureUser } from "@/lib/auth/users";
import { roles } from "@/lib/core/actor";
import { addDays, type Day, today } from "@/lib/core/brussels-time";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { alwaysOpen } from "@/lib/core/weekly-hours";
import { occupancies } from "@/lib/listings/availability/tables";
import type { Listing } from "@/lib/listings/listing";
import type { StoredListing } from "@/lib/listings/stored-listings";
import { saveListings } from "@/lib/owners/save-listings";
import type { Platform } from "@/lib/platform/context";
import { grantRole } from "@/lib/staff/change-role";
import { seededDice } from "./dice";
import { type SampleArea, sampleAreas } from "./sample-areas";
import { sampleListings } from "./sample-listings";
import { sampleStaffEmail } from "./sample-staff";

/** Sign in to the demo with this address to see an owner's side. */
export const sampleOwnerEmail = "owner@example.com";

const areaOwnerEmail = ({ key }: SampleArea) => `samples-${key}@example.com`;

const isSampleOwners = ({ reference }: Listing) => /^gent-sint-pieters-[1-5]$/.test(reference);

/** Runs once for each database, so a restart neither repeats the samples nor undoes an edit. Says whether it ran. */
export async function seedSamples({ db, clock }: Pick<Platform, "db" | "clock">): Promise<boolean> {
  return db.transaction(async (tx) => {
    if ((await tx.$count(users, inArray(users.email, sampleAreas.map(areaOwnerEmail)))) > 0) return false;
    const save = async (email: string, listings: Listing[]) => {
      const ownerId = await ensureUser({ db: tx }, email);
      const { changes } = await saveListings({ db: tx, clock }, { ownerId, listings, publish: true });
      return changes.map(({ after }) => after);
    };
    const taken = [];
    for (const area of sampleAreas) {
      const listings = sampleListings(area).filter((listing) => !isSampleOwners(listing));
      const saved = await save(areaOwnerEmail(area), listings);
      taken.push(...saved.flatMap((spot) => sampleOccupancy(spot, today(clock.now()))));
    }
    await tx.insert(occupancies).values(taken);
    await save(sampleOwnerEmail, sampleAreas.flatMap(sampleListings).filter(isSampleOwners));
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
  const { between, chance } = seededDice(`taken:${spot.reference}`);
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
