import { afterAll } from "vitest";
import { publicLocation } from "@/lib/listings/public-spot";
import { spots } from "@/lib/listings/tables";
import { searchSpots } from "@/lib/search/search-spots";
import { suiteContext } from "../support/context";
import { startMeilisearch } from "../support/servers";
import { addSpot } from "../support/spots";

/** A suite's context with a Meilisearch of its own, in `context.server`. */
export function meiliContext() {
  const context = suiteContext(async () => {
    context.server = await startMeilisearch();
    return { settings: context.server.settings };
  });
  afterAll(() => context.server?.stop());
  return context;
}

export const searchAt = (context, { latitude, longitude }, more = {}) =>
  searchSpots(context, { destination: `${latitude}, ${longitude}`, from: "2027-04-22", ...more });

export const idsOf = (result) => result.spots.map(({ id }) => id);

export async function allPages(fetchPage) {
  const pages = [await fetchPage(null)];
  while (pages.at(-1).next_cursor) pages.push(await fetchPage(pages.at(-1).next_cursor));
  return pages;
}

/** Spots running north from a point, ten at each step of 111 m, so that their ids are in order of distance. */
export async function addRow(context, { prefix, latitude, longitude, count }, columnsOf = () => ({})) {
  const model = await addSpot(context, { status: "draft" });
  const rows = Array.from({ length: count }, (_, index) => {
    const id = prefix + String(index).padStart(4, "0");
    const location = publicLocation({ latitude: latitude + Math.floor(index / 10) / 1000, longitude });
    return { ...model, id, reference: id, status: "published", ...location, ...columnsOf(index) };
  });
  await context.db.insert(spots).values(rows);
  return rows.map(({ id }) => id);
}
