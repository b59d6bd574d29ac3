import { z } from "zod";
import { languages } from "@/lib/core/language";
import { dayParts, stayLimits } from "@/lib/core/stay";
import { searchLimits } from "@/lib/search/search-spots";

/** Models tend to book parking like a hotel, and so double the price. Every place that names a date says this. */
export const oneDayRule = "One day means the same date twice, in `from` and `to`, never the next day.";

const partsOfDay = dayParts.map((part) => `${part.name} is ${part.start_time}–${part.end_time}`).join(", ");

export const toolInputSchema = z.object({
  destination: z
    .string()
    .optional()
    .describe(
      "Where the driver is going, in her own words and in Dutch, French, German or English: a Belgian " +
        'town, station, airport, venue, street or postcode, such as "Gare du Midi" or "9000", or a map link. ' +
        'Give only the place, without dates or words like "parking near". Leave it out only for "near me": the ' +
        "host's approximate location is then used, if it shares one.",
    ),
  from: z
    .string()
    .describe(
      "First day of parking, in Brussels: YYYY-MM-DD, `today` or `tomorrow`. When the driver says today " +
        `or tomorrow, pass that word and do not work out the date. ${oneDayRule}`,
    ),
  to: z
    .string()
    .optional()
    .describe(
      `Last day of parking, itself included, in the same form. Defaults to \`from\`. ${oneDayRule} ` +
        `Friday to Sunday is three days. A stay covers at most ${stayLimits.maxDays} days and ends ` +
        `at most ${stayLimits.maxDaysAhead} days ahead.`,
    ),
  start_time: z
    .string()
    .optional()
    .describe(
      "Arrival on the first day, in Brussels time: HH:MM on the quarter hour, rounded down. Give both " +
        `times, or neither for whole days. For a part of the day: ${partsOfDay}.`,
    ),
  end_time: z
    .string()
    .optional()
    .describe(
      "Departure on the last day: HH:MM on the quarter hour, rounded up, at least an hour after arrival. " +
        "Midnight is 24:00 on the same day; for any later end, `to` is the day on which the car leaves. " +
        `For a part of the day: ${partsOfDay}.`,
    ),
  radius_km: z
    .number()
    .positive()
    .max(searchLimits.maxRadiusKm)
    .optional()
    .describe(
      `How far from the destination to look, in kilometres. Defaults to ${searchLimits.defaultRadiusKm}. ` +
        "Set it only when the driver names a distance, or to look further after finding nothing.",
    ),
  language: z
    .enum(languages)
    .optional()
    .describe(
      "The language in which the driver writes, not that of the place. The cards, the text and the " +
        "booking page use it. Leave it out for any other language.",
    ),
});
