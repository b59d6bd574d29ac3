import { z } from "zod";
import { AppError, isAppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import { fromDecimal } from "@/lib/core/money";
import { mentionsStay, parseStay } from "@/lib/core/parse-stay";
import { countDays } from "@/lib/core/stay";
import type { Letting } from "@/lib/tax/letting";
import {
  getSpot,
  type QuotedSpot,
  quoteSchema,
  type SpotContext,
  type SpotInput,
  spotDetailsSchema,
} from "./get-spot";
import { understoodStaySchema } from "./search-result";

export const compareLimits = { min: 2, max: 5 };

const idsInput = z.object({
  spot_ids: z
    .array(z.string())
    .transform((ids) => [...new Set(ids)])
    .pipe(z.array(z.string()).min(compareLimits.min).max(compareLimits.max)),
});

export const comparedSpotSchema = spotDetailsSchema.extend(
  quoteSchema
    .pick({ available: true, available_spaces: true, price: true, unavailable_days: true, rest: true })
    .partial().shape,
);

export const comparisonSchema = understoodStaySchema.partial().extend({
  spots: z.array(comparedSpotSchema),
  cheapest_ids: z
    .array(z.string())
    .describe("The free spots with the lowest total. Empty without a stay, or when none is free."),
});

/** A few spots in the order given, each with its price and availability when a stay is given. */
export async function compareSpots(
  context: SpotContext,
  { spot_ids, ...question }: Omit<SpotInput, "spot_id"> & { spot_ids?: unknown },
): Promise<z.output<typeof comparisonSchema>> {
  const ids = parseInput(
    idsInput,
    { spot_ids },
    {
      spot_ids: () => new AppError("invalid_input", "spot_ids", { field: "spot_ids", params: compareLimits }),
    },
  ).spot_ids;
  const spots = [];
  for (const spot_id of ids) {
    const position = (spot_ids as string[]).indexOf(spot_id) + 1;
    spots.push(
      await getSpot(context, { ...question, spot_id }).catch((error) => {
        // A spot that is not let by the month stays in the comparison, without a total.
        if (isAppError(error, "spot_unavailable"))
          return getSpot(context, { spot_id, language: question.language }).then((spot) => ({
            ...spot,
            available: false,
          }));
        if (!isAppError(error, "not_found")) throw error;
        throw new AppError("not_found", "compared_spot", { field: "spot_ids", params: { position } });
      }),
    );
  }
  const quotes = spots.filter((spot): spot is QuotedSpot & Letting => "price" in spot);
  const stay = mentionsStay(question) ? parseStay(question, context.clock.now()) : undefined;
  return {
    ...(stay && { ...stay, days: countDays(stay) }),
    spots,
    cheapest_ids: cheapest(quotes.filter((spot) => spot.available)),
  };
}

function cheapest(quotes: QuotedSpot[]): string[] {
  const totalOf = ({ price }: QuotedSpot) => Number(fromDecimal(price.total));
  const lowest = Math.min(...quotes.map(totalOf));
  return quotes.filter((quote) => totalOf(quote) === lowest).map(({ id }) => id);
}
