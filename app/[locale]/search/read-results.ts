import { viewOwnHold } from "@/lib/bookings/checkout/own-checkouts";
import type { Language } from "@/lib/core/language";
import { mayAskPartners } from "@/lib/partners/search-partners";
import { publicContext } from "@/lib/public-context";
import { listOpenInPart } from "@/lib/search/open-in-part";
import { searchSpots } from "@/lib/search/search-spots";
import { attempt } from "@/lib/web/explain-on-page";
import { type PageQuery, requestedStay, understoodStay } from "@/lib/web/page-query";

const pageSize = 18;

interface Asked {
  query: PageQuery;
  language: Language;
  browserId: string | undefined;
}

/** All that the results page shows from the database. Anything read elsewhere could go stale in a kept page. */
export async function readResults({ query, language, browserId }: Asked) {
  const context = publicContext();
  const stay = understoodStay(query, context.clock.now());
  const anyHold = stay && (await viewOwnHold(context, { browserId, stay }));
  const hold = anyHold?.makesRoom || anyHold?.isProcessing ? anyHold : undefined;
  const input = { ...query, ...requestedStay(query), language, limit: pageSize };
  const { answer: result, error } = await attempt(searchSpots(context, input, hold?.spotId), language);
  const firstPage = query.cursor ? undefined : result;
  return {
    result,
    error,
    hold,
    partDaySpots: firstPage ? await listOpenInPart(context, firstPage) : [],
    asksPartners: firstPage ? await mayAskPartners(context, firstPage) : false,
  };
}
