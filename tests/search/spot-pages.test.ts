import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { countSpotParts, listSpotPages } from "@/lib/search/list-spot-pages";
import { suiteContext } from "../support/context";
import { addSpot } from "../support/spots";

const context = suiteContext();

test("more spots than one sitemap holds are split, and each is listed once", async () => {
  await addSpot(context);
  await context.db.execute(sql`
    insert into spots (id, owner_id, reference, status, name, type, street, postcode, city,
                       latitude, longitude, position, spaces, day_price, weekly_hours)
    select 'copy' || n, owner_id, 'copy' || n, status, name, type, street, postcode, city,
           latitude, longitude, point(n, n), spaces, day_price, weekly_hours
    from spots, generate_series(1, 10000) n`);
  await addSpot(context, { status: "paused" });

  expect(await countSpotParts(context)).toBe(2);
  const parts = [await listSpotPages(context, { part: 1 }), await listSpotPages(context, { part: 2 })];
  expect(parts.map((part) => part.length)).toEqual([10_000, 1]);
  expect(new Set(parts.flat().map(({ id }) => id)).size).toBe(10_001);
});
