import { z } from "zod";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError, isAppError } from "@/lib/core/app-error";
import { languageInput, numeric, optional, parseInput, type RawInput } from "@/lib/core/input";
import { fallbackLanguage } from "@/lib/core/language";
import { toDecimal } from "@/lib/core/money";
import { checkListing } from "@/lib/listings/check-listing";
import type { Listing } from "@/lib/listings/listing";
import { deletePhotos, discardPhotos } from "@/lib/listings/photos/discard-photos";
import type { PhotoStore } from "@/lib/listings/photos/photo-store";
import { storePhoto } from "@/lib/listings/photos/store-photo";
import { findListingByLink, type LinkInput } from "@/lib/partners/find-listing";
import type { PartnerSpot } from "@/lib/partners/mapping/read-spots";
import { splitAddress } from "@/lib/partners/mapping/split-address";
import { fetchPhoto } from "@/lib/partners/photos/fetch-photo";
import { sharedDrawing } from "@/lib/partners/photos/shared-drawing";
import type { Partner } from "@/lib/partners/tables";
import type { Platform } from "@/lib/platform/context";
import { limitRate } from "@/lib/platform/rate-limit";
import { photosPerOwner } from "./change-photos";
import { refuseSecondImport } from "./earlier-import";
import { asOwner } from "./own-listing";
import { startDraft } from "./start-draft";
import { maxImportedPhotos } from "./steps";

type Context = Platform & { photos: PhotoStore };

const choicesInput = z.object({
  /** Counted from 1. Some partners sign their photos' addresses anew for each answer. */
  photos: z.preprocess((given) => [...new Set([given ?? []].flat())], z.array(numeric(z.int().min(1)))),
  is_mine: z.unknown().optional(),
  language: optional(languageInput),
});

/**
 * Makes a draft of her listing on a partner's site, with every photo that she picked or not at all. The
 * listing is read again from the partner, so nothing in it comes from the browser. Gives the draft's id.
 */
export async function importFromPartner(
  context: Context,
  actor: Actor,
  input: LinkInput & RawInput<typeof choicesInput>,
): Promise<string> {
  const ownerId = userIdOf(actor);
  const { photos: picked, is_mine, language = fallbackLanguage } = parseInput(choicesInput, input);
  if (!is_mine) throw new AppError("invalid_input", "partner_not_mine", { field: "is_mine" });
  if (picked.length > maxImportedPhotos)
    throw new AppError("invalid_input", "partner_photo_count", { params: { max: maxImportedPhotos } });
  const { partner, spot } = await findListingByLink(context, actor, input);
  const listing = { ownerId, partner, spot, language };
  await refuseSecondImport(context.db, listing);

  const photoKeys: string[] = [];
  try {
    for (const number of picked) {
      await limitRate(context, photosPerOwner, ownerId);
      photoKeys.push(await copyPhoto(context, partner, spot, number));
    }
    return await asOwner(context, actor, async (store) => {
      // Another tab may have been quicker, while the photos were copied.
      await refuseSecondImport(store.db, listing);
      return startDraft(store, actor, { answers: answersOf(spot), photoKeys, sourceUrl: spot.url });
    });
  } catch (error) {
    await deletePhotos(context, { keys: photoKeys }).catch(() => discardPhotos(context.db, photoKeys));
    throw error;
  }
}

async function copyPhoto(context: Context, partner: Partner, spot: PartnerSpot, number: number) {
  const refuse = (cause?: unknown) =>
    new AppError("invalid_input", "partner_photo", { params: { number }, cause });
  const url = spot.photos[number - 1];
  if (!url) throw refuse();
  try {
    return sharedDrawing(url) ?? (await storePhoto(context, fetchPhoto(partner, url)));
  } catch (error) {
    throw isAppError(error) ? refuse(error) : error;
  }
}

/** What our own rules refuse stays empty, for her to fill in. */
function answersOf({ name, description, address, dayPrice }: PartnerSpot): Partial<Listing> {
  const day_price = dayPrice && toDecimal(dayPrice);
  return checkListing({ name, description, day_price, ...splitAddress(address ?? "") }).values;
}
