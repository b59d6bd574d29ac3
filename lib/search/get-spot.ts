import { z } from "zod";
import { languageInput, optional, parseInput } from "@/lib/core/input";
import { mentionsStay, parseStay, type StayInput } from "@/lib/core/parse-stay";
import { priceStay } from "@/lib/core/price-stay";
import { priceDetails, priceDetailsSchema } from "@/lib/core/public-price";
import { countDays, neededPeriod, partsOf } from "@/lib/core/stay";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import { findPublishedSpot, publicSpot, publicSpotSchema } from "@/lib/listings/public-spot";
import type { Platform } from "@/lib/platform/context";
import { understoodStaySchema } from "./search-result";

export const quoteSchema = understoodStaySchema.extend({
  available: z.boolean(),
  available_spaces: z.int(),
  price: priceDetailsSchema,
});

export const quotedSpotSchema = publicSpotSchema.extend(quoteSchema.shape);

export type QuotedSpot = z.output<typeof quotedSpotSchema>;
export type SpotDetails = z.output<typeof publicSpotSchema> | QuotedSpot;

export type SpotContext = Pick<Platform, "db" | "clock" | "settings">;
export type SpotInput = { spot_id?: unknown; language?: unknown } & StayInput;

const languageOption = z.object({ language: optional(languageInput) });

/** A spot's public details, with its price and availability when a stay is given. */
export async function getSpot(context: SpotContext, input: SpotInput): Promise<SpotDetails> {
  if (mentionsStay(input)) return quoteSpot(context, input);
  const { language } = parseInput(languageOption, input);
  return publicSpot(context.settings, await findPublishedSpot(context.db, input.spot_id), { language });
}

export async function quoteSpot(context: SpotContext, input: SpotInput): Promise<QuotedSpot> {
  const now = context.clock.now();
  const { language } = parseInput(languageOption, input);
  const spot = await findPublishedSpot(context.db, input.spot_id);
  const stay = parseStay(input, now);
  const free = await countFreeSpaces(context, { spotId: spot.id, period: neededPeriod(stay, now) });
  return {
    ...publicSpot(context.settings, spot, { language, stay }),
    ...stay,
    days: countDays(stay),
    available: free > 0,
    available_spaces: free,
    price: priceDetails(priceStay(spot, partsOf(stay))),
  };
}
