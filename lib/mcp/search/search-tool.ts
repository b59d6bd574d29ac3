import { z } from "zod";
import { brusselsTimestamp } from "@/lib/core/brussels-time";
import { isAroundBelgium } from "@/lib/core/geo";
import { isAbsent, numeric } from "@/lib/core/input";
import { periodOf } from "@/lib/core/stay";
import { isFreeToCancel } from "@/lib/core/terms";
import type { Platform } from "@/lib/platform/context";
import type { SearchResult } from "@/lib/search/search-result";
import { type SearchContext, searchSpots } from "@/lib/search/search-spots";
import { type Caller, limitCaller } from "../caller";
import { defineTool, readOnly } from "../define-tool";
import { resultText } from "./result-text";
import { description, maxSpots, toolInputSchema } from "./tool-description";
import { type ResultMap, toolResultSchema } from "./tool-result";
import { widgetUri } from "./widget-resource";

export type SearchToolContext = SearchContext & Pick<Platform, "log">;

export const addSearchTool = defineTool({
  name: "search_parking_spots",
  title: "Search parking spots in Belgium",
  description,
  annotations: readOnly,
  _meta: {
    ui: { resourceUri: widgetUri, visibility: ["model", "app"] },
    "openai/outputTemplate": widgetUri,
    "openai/widgetAccessible": true,
    "openai/toolInvocation/invoking": "Looking for free spots…",
    "openai/toolInvocation/invoked": "Searched for free spots",
    securitySchemes: [{ type: "noauth" }],
  },
  input: toolInputSchema,
  output: toolResultSchema,
  async run(context: SearchToolContext, input, caller) {
    await limitCaller(context, caller);
    const destination = isAbsent(input.destination) ? userLocation(caller) : input.destination;
    const result = await searchSpots(context, { ...input, destination, limit: maxSpots });
    const startsAt = periodOf(result).start;
    const isFree = isFreeToCancel({ startsAt, codeShownAt: null }, context.clock.now());
    return {
      ...result,
      spot_facts: Object.fromEntries(everySpotIn(result).map((spot) => [spot.id, spot])),
      free_cancellation_until: isFree ? brusselsTimestamp(startsAt) : null,
    };
  },
  toText: resultText,
  toMeta: (result) => ({ "oprit/map": mapOf(result) }),
});

function mapOf({ place, spots, nearly_free = [] }: SearchResult): ResultMap {
  const entries = [...spots, ...nearly_free.map(({ spot }) => spot)].map(
    ({ id, latitude, longitude, photos }) => [
      id,
      { latitude, longitude, photos: photos.map(({ url, illustration }) => ({ url, illustration })) },
    ],
  );
  return {
    destination: { latitude: place.latitude, longitude: place.longitude },
    spots: Object.fromEntries(entries),
  };
}

function everySpotIn({ spots, nearly_free = [], alternatives }: SearchResult) {
  const offers = [...nearly_free, ...(alternatives ? Object.values(alternatives).flat() : [])];
  return [...spots, ...offers.flatMap((offer) => offer?.spot ?? [])];
}

const pointHint = z.object({ latitude: numeric(z.number()), longitude: numeric(z.number()) });
const cityHint = z.object({ city: z.string(), country: z.literal("BE").nullish() });

/** Where the host believes that the driver is, as a destination. Abroad, she has to name one. */
function userLocation({ hints }: Caller): string | undefined {
  const location = hints["openai/userLocation"];
  const point = pointHint.safeParse(location).data;
  if (!point) return cityHint.safeParse(location).data?.city;
  return isAroundBelgium(point) ? `${point.latitude.toFixed(4)}, ${point.longitude.toFixed(4)}` : undefined;
}
