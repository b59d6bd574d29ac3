import { z } from "zod";
import type { Coordinates } from "@/lib/core/geo";
import {
  alternativesSchema,
  foundSpotSchema,
  nearlyFreeSchema,
  searchResultSchema,
} from "@/lib/search/search-result";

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

const factsSchema = foundSpotSchema.pick({
  type: true,
  features: true,
  max_length_cm: true,
  max_width_cm: true,
  max_height_cm: true,
  opening_hours: true,
  rating: true,
  low_emission_zone: true,
});

const { further, other_hours, other_days, combined, fewer_filters, without_filters } =
  alternativesSchema.shape;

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
    .array(combined.element.extend({ spot: cardSchema }))
    .describe("A wider radius together with other hours, other days or no filters."),
  other_days: z
    .array(other_days.element.extend({ spot: cardSchema }))
    .describe("The same place on the nearest other days."),
  fewer_filters: z
    .array(fewer_filters.element.extend({ spot: cardSchema }))
    .describe("The same search without the one filter or feature in `without`."),
  without_filters: without_filters
    .unwrap()
    .extend({ spot: cardSchema })
    .nullable()
    .describe("The same search with no filter but her vehicle's sizes."),
});

/** All that an assistant and the widget get. A field added to the search stays out until it is named here. */
export const toolResultSchema = searchResultSchema
  .pick({
    destination: true,
    destination_note: true,
    destination_query: true,
    other_destinations: true,
    radius_km: true,
    language: true,
    from: true,
    to: true,
    days: true,
    start_time: true,
    end_time: true,
    weekdays: true,
    except: true,
    monthly: true,
    filters: true,
    sort: true,
    cheapest_of_nearest: true,
    more_with_hours: true,
    more_url: true,
  })
  .extend({
    spots: z.array(cardSchema).describe("Free for the whole stay, in the order of `sort`."),
    nearly_free: z
      .array(nearlyFreeSchema.extend({ spot: cardSchema }))
      .optional()
      .describe("For `weekdays`: spots that are free on all but `unavailable_days`, priced for the rest."),
    spot_facts: z
      .record(z.string(), factsSchema)
      .describe(
        "By spot id, also for alternatives. A size limit of null is not stated, and no promise that a vehicle fits.",
      ),
    free_cancellation_until: z.iso
      .datetime({ offset: true })
      .nullable()
      .describe("The stay's start, unless she shows the access code sooner. Null once the stay has begun."),
    alternatives: cardAlternativesSchema
      .optional()
      .describe("Present when nothing is free: what would work."),
  });

export type Card = z.output<typeof cardSchema>;
export type SpotFacts = z.output<typeof factsSchema>;
export type ToolResult = z.output<typeof toolResultSchema>;

/** The result's `_meta["oprit/map"]`, which only the widget needs. The positions are the public, rounded ones. */
export interface ResultMap {
  destination: Coordinates;
  spots: Record<string, Coordinates & { photos: { url: string; illustration: boolean }[] }>;
}
