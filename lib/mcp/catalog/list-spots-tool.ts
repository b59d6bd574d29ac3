import { z } from "zod";
import { formatDistance } from "@/lib/core/geo";
import { translator } from "@/lib/platform/translator";
import { listSpots, spotListSchema } from "@/lib/search/list-spots";
import { searchLimits } from "@/lib/search/search-input";
import { inlineText } from "../inline-text";
import { toolInputSchema } from "../search/tool-input";
import { defineCatalogTool, language } from "./catalog-tool";
import { joinLine, joinParagraphs, numbered, spotFacts, spotRates, spotTitle } from "./spot-text";

export const addListSpotsTool = defineCatalogTool({
  name: "list_spots",
  title: "List parking spots",
  description: `Lists published driveways, garages and car parks in Belgium with their rates and details, \
${searchLimits.defaultPageSize} a page: nearest first around a destination, or all of them without one. It \
takes no dates, so a listed spot may be taken or closed: ask check_price or compare_spots about a stay. The \
result repeats the place that was really searched; \`other_destinations\` names other places that the words may mean.`,
  input: z.object({
    destination: z
      .string()
      .optional()
      .describe(
        "A Belgian town, station, venue, street or postcode, in Dutch, French, German or English, or a " +
          'point such as "50.8357, 4.3365". Leave it out for all of Belgium.',
      ),
    radius_km: toolInputSchema.shape.radius_km,
    keywords: z
      .string()
      .optional()
      .describe(
        `At most ${searchLimits.maxKeywords} words that a listing must all hold, in its name, description, ` +
          'address, type or features, such as "garage charger".',
      ),
    cursor: z
      .string()
      .optional()
      .describe("The `next_cursor` of the previous page. Keep the other arguments the same."),
    language,
  }),
  output: spotListSchema.extend({
    spots: z.array(spotListSchema.shape.spots.element.omit({ photos: true })),
  }),
  run: listSpots,
  toText({ destination, radius_km, keywords, spots, next_cursor, ...list }, language) {
    const t = translator(language);
    const lines = spots.map((spot) =>
      joinLine([
        spotTitle(spot),
        spot.distance_m !== null && formatDistance(spot.distance_m, language),
        spotFacts(spot, language),
        spotRates(spot, language),
        spot.url,
      ]),
    );
    const others = list.other_destinations.map(inlineText).join("; ");
    return joinParagraphs([
      list.destination_note && inlineText(list.destination_note),
      destination && radius_km
        ? t("catalog.near", {
            destination: inlineText(destination),
            radius: formatDistance(radius_km * 1000, language),
          })
        : t("catalog.everywhere"),
      keywords && t("catalog.keywords", { keywords: inlineText(keywords) }),
      numbered(lines) || t("catalog.none"),
      others && t("mcp.otherDestinations", { others }),
      next_cursor && t("catalog.more", { cursor: next_cursor }),
    ]);
  },
});
