import { z } from "zod";
import { formatStay } from "@/lib/core/format-stay";
import { translator } from "@/lib/platform/translator";
import {
  comparedSpotSchema,
  compareLimits,
  compareSpots,
  comparisonSchema,
} from "@/lib/search/compare-spots";
import { understoodStaySchema } from "@/lib/search/search-result";
import { oneDayRule } from "../search/tool-input";
import { defineCatalogTool, language, spotId, stayArguments } from "./catalog-tool";
import { joinLine, joinParagraphs, numbered, spotFacts, spotOffer, spotRates, spotTitle } from "./spot-text";

const { min, max } = compareLimits;

export const addCompareSpotsTool = defineCatalogTool({
  name: "compare_spots",
  title: "Compare parking spots",
  description: `Puts ${min} to ${max} spots side by side, in the order given, with their details and rates. \
With a stay, each also says whether it is free and what it costs in total, and \`cheapest_ids\` names the \
cheapest of the free ones. Days are inclusive. ${oneDayRule} It reserves nothing.`,
  input: z.object({
    spot_ids: z.array(spotId).min(min).max(max).describe("The ids of different spots."),
    ...stayArguments.partial().shape,
    language,
  }),
  output: comparisonSchema.extend({ spots: z.array(comparedSpotSchema.omit({ photos: true })) }),
  run: compareSpots,
  toText(comparison, language) {
    const t = translator(language);
    const stay = understoodStaySchema.safeParse(comparison).data;
    const lines = comparison.spots.map(({ price, available_spaces = 0, ...spot }) =>
      joinLine([
        spotTitle(spot),
        price ? spotOffer({ price, available_spaces }, language) : spotRates(spot, language),
        comparison.cheapest_ids.includes(spot.id) && t("catalog.cheapest"),
        spotFacts(spot, language),
        spot.url,
      ]),
    );
    return joinParagraphs([
      stay ? t("catalog.when", { stay: formatStay(stay, language) }) : t("catalog.noStay"),
      numbered(lines),
    ]);
  },
});
