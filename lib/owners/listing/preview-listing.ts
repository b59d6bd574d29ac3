import type { Actor } from "@/lib/core/actor";
import type { Language } from "@/lib/core/language";
import type { Listing } from "@/lib/listings/listing";
import { type PriceWarning, priceWarnings } from "@/lib/listings/price-warnings";
import { type PublicSpot, publicLocation, publicSpot } from "@/lib/listings/public-spot";
import type { SpotRow } from "@/lib/listings/tables";
import type { PlacesContext } from "@/lib/places/gazetteer";
import { isGuessedPin } from "@/lib/places/is-guessed-pin";
import type { Platform } from "@/lib/platform/context";
import { isPinAtHouse } from "../find-pin";
import { type ListingWarning, listingWarnings } from "./listing-warnings";
import { findOwnListing, type OwnListing } from "./own-listing";
import { firstOpenStep } from "./steps";
import { suggestPin } from "./suggest-pin";

export interface ListingPreview {
  listing: OwnListing;
  /** Absent while a step is open. */
  shown?: PublicSpot;
  warnings: ListingWarning[];
  priceWarnings: PriceWarning[];
}

/** What drivers will see, made by the function that shows it to them. */
export async function previewListing(
  context: Pick<Platform, "db" | "clock" | "settings"> & PlacesContext,
  { actor, id, language }: { actor: Actor; id: unknown; language: Language },
): Promise<ListingPreview> {
  const listing = await findOwnListing(context, actor, id);
  if (firstOpenStep(listing)) return { listing, warnings: [], priceWarnings: [] };
  const answers = listing.answers as Listing;
  const { postcode, city } = answers;
  const town = await suggestPin(context, { actor, postcode, city, language });
  return {
    listing,
    shown: publicSpot(context.settings, listing.spot ?? spotToBe(listing, answers, context.clock.now()), {
      language,
    }),
    warnings: listingWarnings(answers, {
      town,
      isPinGuessed: await isGuessedPin(context.db, answers),
      isPinAtHouse: listing.status === "draft" && (await isPinAtHouse(context, answers, answers)),
    }),
    priceWarnings: priceWarnings(answers, language),
  };
}

function spotToBe({ id, ownerId, status, photoKeys }: OwnListing, answers: Listing, now: Date): SpotRow {
  return {
    ...answers,
    ...publicLocation(answers),
    id,
    ownerId,
    status,
    photoKeys,
    dayPrice: answers.day_price,
    hourPrice: answers.hour_price,
    weekendPrice: answers.weekend_price,
    weekPrice: answers.week_price,
    monthPrice: answers.month_price,
    // A draft has no calendar yet.
    datePrices: null,
    weeklyHours: answers.opening_hours,
    maxLengthCm: answers.max_length_cm,
    maxWidthCm: answers.max_width_cm,
    maxHeightCm: answers.max_height_cm,
    noticeMinutes: 0,
    ratingCount: 0,
    ratingSum: 0,
    createdAt: now,
    updatedAt: now,
  };
}
