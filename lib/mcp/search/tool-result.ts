import { z } from "zod";
import { foundSpotSchema, searchResultSchema } from "@/lib/search/search-result";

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
  .extend({ spots: z.array(cardSchema).describe("Free for the whole stay, nearest first.") });

export type Card = z.output<typeof cardSchema>;
export type ToolResult = z.output<typeof toolResultSchema>;
