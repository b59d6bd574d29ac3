import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { sampleOwnerEmail } from "@/demo/sample-accounts";
import { seedSamples } from "@/demo/seed-samples";
import { ensureUser } from "@/lib/auth/users";
import { addDays, today } from "@/lib/core/brussels-time";
import { isAroundBelgium } from "@/lib/core/geo";
import { fitOf, vehiclePresets } from "@/lib/core/vehicle";
import { alwaysOpen } from "@/lib/core/weekly-hours";
import { occupancies } from "@/lib/listings/availability/tables";
import { spots } from "@/lib/listings/tables";
import { listOpenInPart } from "@/lib/search/open-in-part";
import { searchSpots } from "@/lib/search/search-spots";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";

describe.each(engines)("sample spots on %s", (engine) => {
  const context = suiteContext({ engine });

  test("about 300 varied spots, of which the sample owner has a handful in Ghent", async () => {
    await seedSamples(context);
    const all = await context.db.select().from(spots);
    expect(all.length).toBeGreaterThan(280);
    expect(all.length).toBeLessThan(330);
    expect(all.every((spot) => spot.status === "published" && isAroundBelgium(spot))).toBe(true);
    expect(new Set(all.map((spot) => spot.name)).size).toBeGreaterThan(all.length * 0.9);
    expect(all.some((spot) => spot.weeklyHours !== alwaysOpen)).toBe(true);
    expect(await context.db.$count(occupancies)).toBeGreaterThan(20);
    const ownerId = await ensureUser(context, sampleOwnerEmail);
    expect(all.filter((spot) => spot.ownerId === ownerId).map((spot) => spot.city)).toEqual(
      Array(5).fill("Gent"),
    );
  });

  test("a driver finds a page of them within a walk of the Gare du Midi", async () => {
    await seedSamples(context);
    const result = await searchSpots(context, {
      destination: "50.8357, 4.3365",
      from: "tomorrow",
      radius_km: 1,
    });
    expect(result.spots.length).toBeGreaterThanOrEqual(10);
  });

  test("around the Gare du Midi a camper fits some, is too large for most, and cannot tell of others", async () => {
    await seedSamples(context);
    const search = { destination: "50.8357, 4.3365", from: "2027-06-03", radius_km: 1, limit: 50 };
    const result = await searchSpots(context, search);
    const countOf = (verdict) =>
      result.spots.filter((spot) => fitOf(vehiclePresets.camper, spot).verdict === verdict).length;
    expect(countOf("fits")).toBeGreaterThan(1);
    expect(countOf("not_stated")).toBeGreaterThan(0);
    expect(countOf("too_small")).toBeGreaterThan(result.spots.length / 2);
    expect(result.spots.some(({ features }) => features.includes("charger"))).toBe(true);
    expect(await listOpenInPart(context, result)).not.toEqual([]);
  });

  test("each large town has spots for a commuter and for a resident, and a venue has event prices", async () => {
    await seedSamples(context);
    const from = addDays(today(context.clock.now()), 1);
    const commute = { to: addDays(from, 90), weekdays: "tu,we,th", start_time: "08:00", end_time: "18:00" };
    for (const destination of [
      "Gare du Midi",
      "Antwerpen-Centraal",
      "Gent-Sint-Pieters",
      "Liège",
      "Leuven",
      "Brugge",
      "Namur",
      "Charleroi",
    ])
      for (const stay of [commute, { monthly: true }]) {
        const found = await searchSpots(context, { destination, from, ...stay });
        expect(found.spots.length, destination).toBeGreaterThanOrEqual(2);
      }
    const all = await context.db.select().from(spots);
    const byMonth = all.filter(({ monthPrice }) => monthPrice);
    expect(byMonth.length).toBeGreaterThan(all.length / 3);
    expect(byMonth.every(({ monthPrice }) => monthPrice >= 2500 && monthPrice <= 27_500)).toBe(true);
    expect(all.filter(({ datePrices }) => datePrices?.length)).toHaveLength(13);
  });

  test("a second start keeps an edit and adds nothing", async () => {
    await seedSamples(context);
    await context.db.update(spots).set({ name: "Edited" }).where(eq(spots.reference, "midi-1"));
    const before = await context.db.select().from(spots).orderBy(spots.id);
    await seedSamples(context);
    expect(await context.db.select().from(spots).orderBy(spots.id)).toEqual(before);
  });
});
