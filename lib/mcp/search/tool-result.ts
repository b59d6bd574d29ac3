import { z } from "zod";
import { formatStay } from "@/lib/core/format-stay";
import { formatDistance } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { translator } from "@/lib/platform/translator";
import { alternativesSchema, foundSpotSchema, searchResultSchema } from "@/lib/search/search-result";
import { inlineText } from "../inline-text";

const cardSchema = foundSpotSchema.pick({
  id: true,
  name: true,
  address: true,
  distance_m: true,
  price: true,
  available_spaces: true,
  photo_url: true,
  url: true,
});

const { further, other_hours, other_days, combined } = alternativesSchema.shape;

const cardAlternativesSchema = z.object({
  further: further
    .unwrap()
    .extend({ spot: cardSchema })
    .nullable()
    .describe("The same stay, in a wider radius."),
  other_hours: other_hours
    .unwrap()
    .extend({ spot: cardSchema })
    .nullable()
    .describe("The same days, during these hours."),
  combined: z
    .array(combined.element.omit({ without_filters: true }).extend({ spot: cardSchema }))
    .describe("A wider radius together with other hours or days."),
  other_days: z
    .array(other_days.element.extend({ spot: cardSchema }))
    .describe("The same place on the nearest other days."),
});

/** All that an assistant and the widget get. A field added to the search stays out until it is named here. */
export const toolResultSchema = searchResultSchema
  .pick({
    destination: true,
    destination_note: true,
    other_destinations: true,
    radius_km: true,
    language: true,
    from: true,
    to: true,
    days: true,
    start_time: true,
    end_time: true,
    more_with_hours: true,
    more_url: true,
  })
  .extend({
    spots: z.array(cardSchema).describe("Free for the whole stay, nearest first."),
    alternatives: cardAlternativesSchema
      .optional()
      .describe("Present when nothing is free: what would work."),
  });

export type Card = z.output<typeof cardSchema>;
export type ToolResult = z.output<typeof toolResultSchema>;

/** The whole answer for a host without widgets: what was searched, then one line for each spot. */
export function resultText(result: ToolResult, language: Language): string {
  const t = translator(language);
  const searched = {
    destination: inlineText(result.destination),
    radius: formatDistance(result.radius_km * 1000, language),
    stay: formatStay(result, language),
  };
  const describe = (spot: Card) =>
    [
      inlineText(spot.name),
      t("mcp.total", { total: formatMoney(spot.price.total, language) }),
      formatDistance(spot.distance_m, language),
      inlineText(spot.address),
      t("mcp.spaces", { count: spot.available_spaces }),
      spot.url,
    ].join(" · ");
  const spots = result.spots.map((spot, index) => `${index + 1}. ${describe(spot)}`);
  const { further, other_hours, other_days = [], combined = [] } = result.alternatives ?? {};
  const alternatives = [
    other_hours &&
      t("mcp.otherHours", { stay: formatStay(other_hours, language), spot: describe(other_hours.spot) }),
    ...combined.map((both) =>
      t("mcp.combined", {
        radius: both.radius_km,
        stay: formatStay(both, language),
        spot: describe(both.spot),
      }),
    ),
    further && t("mcp.further", { radius: further.radius_km, spot: describe(further.spot) }),
    ...other_days.map((other) =>
      t("mcp.otherDays", { stay: formatStay(other, language), spot: describe(other.spot) }),
    ),
  ].filter(Boolean);
  const others = result.other_destinations.map(inlineText).join("; ");
  return [
    result.destination_note && inlineText(result.destination_note),
    t(spots.length > 0 ? "mcp.found" : "mcp.none", searched),
    spots.join("\n"),
    spots.length === 0 && (alternatives.join("\n") || t("mcp.noAlternative")),
    result.more_with_hours && t("mcp.moreWithHours"),
    others && t("mcp.otherDestinations", { others }),
    t(spots.length > 0 ? "mcp.howToBook" : "mcp.searchOnSite", { url: result.more_url }),
  ]
    .filter(Boolean)
    .join("\n\n");
}
