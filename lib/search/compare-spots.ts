import { z } from "zod";
import { AppError, isAppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import { fromDecimal } from "@/lib/core/money";
import { publicSpotSchema } from "@/lib/listings/public-spot";
import { getSpot, type QuotedSpot, quoteSchema, type SpotContext, type SpotInput } from "./get-spot";
import { understoodStaySchema } from "./search-result";

export const compareLimits = { min: 2, max: 5 };

const idsInput = z.object({
  spot_ids: z
    .array(z.string())
    .transform((ids) => [...new Set(ids)])
    .pipe(z.array(z.string()).min(compareLimits.min).max(compareLimits.max)),
});

export const comparedSpotSchema = publicSpotSchema.extend(
  quoteSchema.pick({ available: true, available_spaces: true, price: true }).partial().shape,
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
        if (!isAppError(error) || error.code !== "not_found") throw error;
        throw new AppError("not_found", "compared_spot", { field: "spot_ids", params: { position } });
      }),
    );
  }
  const quotes = spots.filter((spot): spot is QuotedSpot => "price" in spot);
  const stay = quotes[0] && understoodStaySchema.parse(quotes[0]);
  return { ...stay, spots, cheapest_ids: cheapest(quotes.filter((spot) => spot.available)) };
}

function cheapest(quotes: QuotedSpot[]): string[] {
  const totalOf = ({ price }: QuotedSpot) => Number(fromDecimal(price.total));
  const lowest = Math.min(...quotes.map(totalOf));
  return quotes.filter((quote) => totalOf(quote) === lowest).map(({ id }) => id);
}
