import { appContext } from "@/lib/app-context";
import { findPartnerListings } from "@/lib/partners/find-listing";
import { apiRoute } from "@/lib/web/api";
import { clientAddress } from "@/lib/web/client-address";
import { currentActor } from "@/lib/web/session";

/** A route and not an action, because the browser cancels it when she types on. */
export const GET = apiRoute(async (input, { headers, signal }) =>
  findPartnerListings(appContext(), {
    ...input,
    visitor: clientAddress(headers),
    signal,
    actor: await currentActor(),
  }),
);
