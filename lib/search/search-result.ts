import { z } from "zod";
import { languages } from "@/lib/core/language";
import { amountSchema, priceSummarySchema } from "@/lib/core/public-price";
import { spotFeatures, spotTypes } from "@/lib/core/spot";
import { weekdayCodes } from "@/lib/core/stay";
import { publicSpotSchema } from "@/lib/listings/public-spot";
import { placeSchema } from "@/lib/places/place";
import { sortOrders } from "./cursor";

/** The stay as it was understood. */
export const understoodStaySchema = z.object({
  from: z.string().describe("First day, YYYY-MM-DD."),
  to: z.string().describe("Last day, included."),
  days: z.int().describe("Calendar days touched, or with `weekdays` the number of periods."),
  start_time: z.string().nullable(),
  end_time: z.string().nullable(),
  weekdays: z.array(z.enum(weekdayCodes)).optional().describe("Present for a weekly pattern."),
  except: z.array(z.string()).optional().describe("Dates of the pattern that are left out."),
  monthly: z.boolean().optional().describe("True for a stay that renews. `to` then ends its latest month."),
});

export const foundSpotSchema = publicSpotSchema.extend({
  distance_m: z.int(),
  price: priceSummarySchema,
  available_spaces: z.int().describe("The lowest number free at any moment of the stay."),
});

const alternativeSchema = z.object({
  url: z.string().describe("The search on the website that finds it."),
  spot: foundSpotSchema.describe("The nearest spot that it finds."),
});

export const droppableFilters = [...spotFeatures, "type", "max_total", "keywords"] as const;

export const alternativesSchema = z.object({
  further: alternativeSchema
    .extend({ radius_km: z.number() })
    .nullable()
    .describe("The same stay, within this wider radius."),
  other_hours: alternativeSchema
    .extend(understoodStaySchema.shape)
    .nullable()
    .describe("The same days, during hours in which a spot that closes is free."),
  other_days: z
    .array(alternativeSchema.extend(understoodStaySchema.shape))
    .describe("The same search on the nearest later and the nearest earlier days, the closer first."),
  combined: z
    .array(
      alternativeSchema.extend({
        radius_km: z.number(),
        ...understoodStaySchema.shape,
        without_filters: z.boolean(),
      }),
    )
    .describe("Two changes at once: a wider radius, with other hours, other days or no filters."),
  fewer_filters: z
    .array(alternativeSchema.extend({ without: z.enum(droppableFilters) }))
    .describe("The same search without one filter or feature. The vehicle's sizes always stay."),
  without_filters: alternativeSchema
    .nullable()
    .describe(
      "Not null when the filters or keywords, other than the vehicle's sizes, are why nothing was found.",
    ),
});

export const nearlyFreeSchema = z.object({
  unavailable_days: z.array(z.string()).describe("The days of the pattern on which it is not free."),
  days: z.int().describe("How many are left."),
  spot: foundSpotSchema.describe("Priced and linked for the days that are left."),
});

export const searchResultSchema = z.object({
  destination: z.string().describe("The place that was searched."),
  destination_note: z
    .string()
    .optional()
    .describe("Present when a part of the destination was not found, such as a word or a house number."),
  destination_query: z
    .string()
    .optional()
    .describe("Comes with the note: the destination as it was given, to repeat this search with."),
  place: placeSchema,
  other_destinations: z.array(z.string()).describe("Other places that the words may mean."),
  radius_km: z.number(),
  language: z.enum(languages),
  ...understoodStaySchema.shape,
  filters: z.object({
    type: z.array(z.enum(spotTypes)),
    features: z.array(z.enum(spotFeatures)),
    vehicle_length_cm: z.int().nullable(),
    vehicle_width_cm: z.int().nullable(),
    vehicle_height_cm: z.int().nullable(),
    max_total: amountSchema.nullable(),
    keywords: z.string().nullable(),
  }),
  sort: z.enum(sortOrders),
  cheapest_of_nearest: z.int().nullable().describe("Always null: sorting by price covers the whole radius."),
  more_with_hours: z
    .boolean()
    .describe("Some spots nearby that pass the filters are open for only part of these days: give hours."),
  more_url: z.string().describe("The same search on the website."),
  spots: z.array(foundSpotSchema),
  next_cursor: z.string().nullable(),
  nearly_free: z
    .array(nearlyFreeSchema)
    .optional()
    .describe("For a pattern that finds no more than one page: spots that are free on all but a few days."),
  alternatives: alternativesSchema.optional().describe("Present when nothing is free: what would work."),
});

export type Alternatives = z.output<typeof alternativesSchema>;
export type NearlyFree = z.output<typeof nearlyFreeSchema>;
export type FoundSpot = z.output<typeof foundSpotSchema>;
export type SearchResult = z.output<typeof searchResultSchema>;
