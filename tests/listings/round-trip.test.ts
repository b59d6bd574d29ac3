import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ensureUser } from "@/lib/auth/users";
import { toDecimal } from "@/lib/core/money";
import { spotFeatures, spotTypes } from "@/lib/core/spot";
import { writeOpeningHours } from "@/lib/core/weekly-hours";
import { listingSchema } from "@/lib/listings/listing";
import { saveListings } from "@/lib/owners/save-listings";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";
import { newOwner } from "./support";

const words = fc
  .string({ unit: fc.constantFrom(..."'\"=+-@0614/.,;|\\\t\r\n aéà€🚗"), maxLength: 8 })
  .filter((value) => value.trim() !== "");
const price = fc.integer({ min: 1, max: 100_000 }).map(toDecimal);
const hours = fc
  .array(fc.boolean(), { minLength: 672, maxLength: 672 })
  .map((quarters) => writeOpeningHours(quarters.map(Number).join("")));

const datePrices = fc
  .uniqueArray(fc.tuple(fc.integer({ min: 10, max: 12 }), fc.integer({ min: 10, max: 12 }), price), {
    selector: ([month]) => month,
  })
  .map((entries) =>
    entries.map(([month, last, amount]) => `2040-${month}-10..2040-${month}-${last}=${amount}`).join(";"),
  );

const listing = fc
  .record({
    reference: words,
    name: words,
    type: fc.constantFrom(...spotTypes),
    street: words,
    house_number: fc.option(words),
    postcode: fc.integer({ min: 1000, max: 9999 }),
    city: words,
    latitude: fc.double({ min: 49.5, max: 51.5, noNaN: true }),
    longitude: fc.integer({ min: 2500, max: 6400 }).map((thousandths) => thousandths / 1000),
    spaces: fc.integer({ min: 1, max: 5000 }),
    day_price: price,
    hour_price: fc.option(price),
    weekend_price: fc.option(price),
    week_price: fc.option(price),
    month_price: fc.option(price),
    date_prices: fc.option(datePrices),
    opening_hours: fc.option(hours),
    max_length_cm: fc.option(fc.integer({ min: 200, max: 2500 })),
    max_width_cm: fc.option(fc.integer({ min: 100, max: 1000 })),
    max_height_cm: fc.option(fc.integer({ min: 100, max: 1000 })),
    features: fc.subarray([...spotFeatures]),
    description: fc.option(words),
    directions: fc.option(words),
    access_code: fc.option(words),
  })
  .map((typed) => listingSchema.parse(typed));

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });

  test.each(["plain", "belgian", "xlsx"])("a %s export imports back unchanged", async (format) => {
    const lists = fc.uniqueArray(listing, {
      selector: ({ reference }) => reference.toLowerCase(),
      minLength: 5,
    });
    await fc.assert(
      fc.asyncProperty(lists, async (listings) => {
        const owner = newOwner(context);
        await saveListings(context, { ownerId: await ensureUser(context, owner.email), listings });
        const report = await owner.import(await owner.export(format));
        expect(report).toMatchObject({ problems: [], changed: [], counts: { unchanged: listings.length } });
        expect(await owner.spot(listings[0].reference)).toMatchObject(listings[0]);
      }),
      { seed: 4, numRuns: format === "xlsx" ? 3 : 8 },
    );
  });
});
