import { z } from "zod";
import { addDays, today } from "@/lib/core/brussels-time";
import { languageInput, optional, parseInput } from "@/lib/core/input";
import type { Language } from "@/lib/core/language";
import { toDecimal } from "@/lib/core/money";
import { mentionsStay, parseStay, type StayInput } from "@/lib/core/parse-stay";
import { priceStay } from "@/lib/core/price-stay";
import { amountSchema, priceDetails, priceDetailsSchema } from "@/lib/core/public-price";
import { countDays, isRecurring, neededPeriods, type Stay, stayLimits } from "@/lib/core/stay";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import { restOfPattern, unavailableDays } from "@/lib/listings/availability/unavailable-days";
import { findPublishedSpot, publicSpot, publicSpotSchema, type SpotLink } from "@/lib/listings/public-spot";
import type { SpotRow } from "@/lib/listings/tables";
import type { Platform } from "@/lib/platform/context";
import { lettingSchema, readLetting } from "@/lib/tax/letting";
import { getCalendarPage } from "./get-spot-calendar";
import { understoodStaySchema } from "./search-result";

const listedSpotSchema = publicSpotSchema.extend({
  date_prices: z
    .array(z.object({ from: z.string(), to: z.string(), price: amountSchema }))
    .optional()
    .describe("Present when days that can be booked have a price of their own, such as for an event."),
});

export const spotDetailsSchema = listedSpotSchema.extend(lettingSchema.shape);

export const quoteSchema = understoodStaySchema.extend({
  available: z.boolean(),
  available_spaces: z.int(),
  price: priceDetailsSchema,
  unavailable_days: z
    .array(z.string())
    .optional()
    .describe(
      `For a pattern or a monthly stay that is not free: the first ${stayLimits.maxDays} days in the way.`,
    ),
  rest: understoodStaySchema
    .extend({ price: priceDetailsSchema, url: z.string() })
    .optional()
    .describe("Present when only a few days of a pattern are in the way: the stay without them."),
});

export const quotedSpotSchema = spotDetailsSchema.extend(quoteSchema.shape);

export type QuotedSpot = z.output<typeof listedSpotSchema> & z.output<typeof quoteSchema>;
export type SpotDetails = z.output<typeof spotDetailsSchema> | z.output<typeof quotedSpotSchema>;

export type SpotContext = Pick<Platform, "db" | "clock" | "settings">;
export type SpotInput = { spot_id?: unknown; language?: unknown } & StayInput;

const languageOption = z.object({ language: optional(languageInput) });

/** A spot's public details, with its price and availability when a stay is given. */
export async function getSpot(context: SpotContext, input: SpotInput): Promise<SpotDetails> {
  const { language } = parseInput(languageOption, input);
  const spot = await findPublishedSpot(context.db, input.spot_id);
  const details = mentionsStay(input)
    ? await quoteOf(context, spot, input, language)
    : detailsOf(context, spot, { language });
  return { ...details, ...(await readLetting(context.db, spot.ownerId)) };
}

/** For a page that asks several things about a spot, and reads it only once. */
export async function openSpot(context: SpotContext, spotId: string, language: Language) {
  const spot = await findPublishedSpot(context.db, spotId);
  return {
    details: { ...detailsOf(context, spot, { language }), ...(await readLetting(context.db, spot.ownerId)) },
    quote: (stay: StayInput) => quoteOf(context, spot, stay, language),
    calendar: (month: string, own?: Stay) => getCalendarPage(context, spot, month, own),
  };
}

export type OpenedSpot = Awaited<ReturnType<typeof openSpot>>;

/** Leaves out who lets it, because a page may price several stays. */
export async function quoteSpot(context: SpotContext, input: SpotInput): Promise<QuotedSpot> {
  const { language } = parseInput(languageOption, input);
  return quoteOf(context, await findPublishedSpot(context.db, input.spot_id), input, language);
}

async function quoteOf(
  context: SpotContext,
  spot: SpotRow,
  input: StayInput,
  language?: Language,
): Promise<QuotedSpot> {
  const now = context.clock.now();
  const stay = parseStay(input, now);
  const priced = (some: Stay) => ({
    ...some,
    days: countDays(some),
    price: priceDetails(priceStay(spot, some)),
  });
  const quote = { ...detailsOf(context, spot, { language, stay }), ...priced(stay) };
  const free = await countFreeSpaces(context, { spotId: spot.id, periods: neededPeriods(stay, now) });
  const answer = { ...quote, available: free > 0, available_spaces: free };
  if (free > 0 || !isRecurring(stay)) return answer;

  const days = (await unavailableDays(context, [spot], stay))(spot);
  const rest = restOfPattern(stay, days);
  return {
    ...answer,
    unavailable_days: days.slice(0, stayLimits.maxDays),
    ...(rest && {
      rest: { ...priced(rest), url: publicSpot(context.settings, spot, { language, stay: rest }).url },
    }),
  };
}

function detailsOf({ settings, clock }: SpotContext, spot: SpotRow, link: SpotLink) {
  const first = today(clock.now());
  const ahead = (spot.datePrices ?? [])
    .filter(({ from, to }) => to >= first && from <= addDays(first, stayLimits.maxDaysAhead))
    .map(({ from, to, price }) => ({ from, to, price: toDecimal(price) }));
  return { ...publicSpot(settings, spot, link), ...(ahead.length > 0 && { date_prices: ahead }) };
}
