import { cache } from "react";
import { viewOwnHold } from "@/lib/bookings/checkout/own-checkouts";
import { isAppError } from "@/lib/core/app-error";
import type { Language } from "@/lib/core/language";
import { firstMonthOnly, startingAfter } from "@/lib/core/repeat";
import { type Stay, stayQuery } from "@/lib/core/stay";
import { listReviews } from "@/lib/listings/reviews";
import { publicContext } from "@/lib/public-context";
import { type OpenedSpot, openSpot, type QuotedSpot } from "@/lib/search/get-spot";
import { attempt } from "@/lib/web/explain-on-page";
import { monthlyInsteadOf, type PageQuery, requestedStay, shownStay } from "@/lib/web/page-query";

interface Asked {
  spotId: string;
  query: PageQuery;
  language: Language;
  browserId: string | undefined;
}

/** The page and its metadata share one reading. */
export const loadSpot = cache(async (spotId: string, language: Language) => {
  try {
    return await openSpot(publicContext(), spotId, language);
  } catch (error) {
    if (isAppError(error, "not_found")) return undefined;
    throw error;
  }
});

/** All that the page shows from the database to anyone. Anything read elsewhere could go stale in a kept page. */
export async function readOffer({ spotId, query, language, browserId }: Asked) {
  const context = publicContext();
  const opened = await loadSpot(spotId, language);
  if (!opened) return undefined;
  const spot = opened.details;
  const now = context.clock.now();
  const stay = shownStay(query, now);
  const { answer: offer, error } = await attempt(opened.quote(requestedStay(query)), language);
  const hold = offer && (await viewOwnHold(context, { browserId, spotId, stay: offer }));
  const quote = offer && hold?.makesRoom ? { ...offer, available: true } : offer;
  const others = stay.monthly
    ? otherThanMonthly(stay, quote)
    : [spot.month_price ? monthlyInsteadOf(query, now) : undefined];
  const month = query.month ?? stay.from.slice(0, 7);
  return {
    spot,
    quote,
    error,
    hold,
    instead: await freeAmong(opened, others, language),
    calendar: await opened.calendar(month, hold?.checkoutUrl ? hold.stay : undefined),
    reviews: spot.rating ? await listReviews(context, { spot_id: spotId }) : [],
  };
}

function otherThanMonthly(stay: Stay, quote?: QuotedSpot): (Stay | undefined)[] {
  if (quote?.available) return [];
  return [quote?.unavailable_days && startingAfter(stay, quote.unavailable_days), firstMonthOnly(stay)];
}

/** Another stay is offered only once it has been priced and found free. */
async function freeAmong(
  spot: OpenedSpot,
  stays: (Stay | undefined)[],
  language: Language,
): Promise<QuotedSpot[]> {
  const quotes = await Promise.all(
    stays.filter((stay) => stay !== undefined).map((stay) => attempt(spot.quote(stayQuery(stay)), language)),
  );
  return quotes.flatMap(({ answer }) => (answer?.available ? [answer] : []));
}
