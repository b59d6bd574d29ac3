import { z } from "zod";
import { languages } from "@/lib/core/language";
import { publicSpotSchema } from "@/lib/listings/public-spot";
import { placeSchema } from "@/lib/places/place";
import { priceSummarySchema } from "@/lib/pricing/public-price";

/** The stay as it was understood. */
export const understoodStaySchema = z.object({
  from: z.string().describe("First day, YYYY-MM-DD."),
  to: z.string().describe("Last day, included."),
  days: z.int().describe("Calendar days touched."),
  start_time: z.string().nullable(),
  end_time: z.string().nullable(),
});

export const foundSpotSchema = publicSpotSchema.extend({
  distance_m: z.int(),
  price: priceSummarySchema,
  available_spaces: z.int().describe("The lowest number free at any moment of the stay."),
});

export const searchResultSchema = z.object({
  destination: z.string().describe("The place that was searched."),
  place: placeSchema,
  other_destinations: z.array(z.string()).describe("Other places that the words may mean."),
  radius_km: z.number(),
  language: z.enum(languages),
  ...understoodStaySchema.shape,
  more_with_hours: z
    .boolean()
    .describe("Some spots nearby are open for only part of these days: give hours."),
  more_url: z.string().describe("The same search on the website."),
  spots: z.array(foundSpotSchema),
  next_cursor: z.string().nullable(),
});

export type FoundSpot = z.output<typeof foundSpotSchema>;
export type SearchResult = z.output<typeof searchResultSchema>;
