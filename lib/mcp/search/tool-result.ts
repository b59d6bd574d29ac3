import { z } from "zod";
import { alternativesSchema, foundSpotSchema, searchResultSchema } from "@/lib/search/search-result";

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
