import { expect, test } from "vitest";
import { getPlaceGuide, listPlacesWithSpots } from "@/lib/search/get-place-guide";
import { suiteContext } from "../support/context";
import { addSpot } from "../support/spots";

const context = suiteContext();

test("a place's page gives the lowest and the median day price of its published spots", async () => {
  const mons = { latitude: 50.4545, longitude: 3.952 };
  for (const dayPrice of [2000, 500, 900]) await addSpot(context, { ...mons, dayPrice });
  await addSpot(context, { ...mons, dayPrice: 100, status: "paused" });

  const { figures } = await getPlaceGuide(context, { slug: "mons", language: "fr" });
  expect(figures).toEqual({ count: 3, hasMore: false, lowest: "5.00", usual: "9.00" });
  expect((await getPlaceGuide(context, { slug: "gent", language: "fr" })).figures).toBeUndefined();
  expect((await listPlacesWithSpots(context)).map(({ slug }) => slug)).toEqual(["station-mons", "mons"]);
});
