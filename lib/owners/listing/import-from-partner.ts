import { and, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { userIdOf } from "@/lib/core/actor";
import { AppError, isAppError } from "@/lib/core/app-error";
import type { RawInput } from "@/lib/core/input";
import { languageInput, numeric, optional, parseInput } from "@/lib/core/input";
import type { Language } from "@/lib/core/language";
import { fallbackLanguage } from "@/lib/core/language";
import { toDecimal } from "@/lib/core/money";
import type { Listing } from "@/lib/listings/listing";
import { checkListing } from "@/lib/listings/listing";
import type { PhotoStore } from "@/lib/listings/photos/photo-store";
import { deletePhotos, discardPhotos, storePhoto } from "@/lib/listings/photos/store-photo";
import { spotSecrets, spots } from "@/lib/listings/tables";
import type { LinkInput } from "@/lib/partners/find-listing";
import { findListingByLink } from "@/lib/partners/find-listing";
import { readLink } from "@/lib/partners/links";
import { mappingOf } from "@/lib/partners/mapping";
import { fetchPhoto, sharedDrawing } from "@/lib/partners/photos";
import type { PartnerSpot } from "@/lib/partners/read-spots";
import type { Partner } from "@/lib/partners/tables";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { limitRate } from "@/lib/platform/rate-limit";
import { translator } from "@/lib/platform/translator";
import { withOwnerLock } from "../own-spots";
import { listingDrafts } from "../tables";
import { photosPerOwner } from "./change-photos";
import { startDraft } from "./drafts";
import { listingPath, maxImportedPhotos } from "./steps";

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
  { actor, ...input }: { actor: Actor } & LinkInput & RawInput<typeof choicesInput>,
): Promise<string> {
  const ownerId = userIdOf(actor);
  const { photos: picked, is_mine, language = fallbackLanguage } = parseInput(choicesInput, input);
  if (!is_mine) throw new AppError("invalid_input", "partner_not_mine", { field: "is_mine" });
  if (picked.length > maxImportedPhotos)
    throw new AppError("invalid_input", "partner_photo_count", { params: { max: maxImportedPhotos } });
  const { partner, spot } = await findListingByLink(context, { ...input, actor });
  const listing = { ownerId, partner, spot, language };
  await refuseSecondImport(context.db, listing);

  const photoKeys: string[] = [];
  try {
    for (const number of picked) {
      await limitRate(context, photosPerOwner, ownerId);
      photoKeys.push(await copyPhoto(context, partner, spot, number));
    }
    return await withOwnerLock(context, ownerId, async (store) => {
      // Another tab may have been quicker, while the photos were copied.
      await refuseSecondImport(store.db, listing);
      return startDraft(store, ownerId, { answers: answersOf(spot), photoKeys, sourceUrl: spot.url });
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

/** A second import would put one garage on sale twice, so she is pointed to the first. */
async function refuseSecondImport(
  db: Database,
  {
    ownerId,
    partner,
    spot,
    language,
  }: { ownerId: string; partner: Partner; spot: PartnerSpot; language: Language },
): Promise<void> {
  const imported = await db
    .select({ id: listingDrafts.id, url: listingDrafts.sourceUrl })
    .from(listingDrafts)
    .where(eq(listingDrafts.ownerId, ownerId))
    .unionAll(
      db
        .select({ id: spots.id, url: spotSecrets.sourceUrl })
        .from(spots)
        .innerJoin(spotSecrets, eq(spotSecrets.spotId, spots.id))
        .where(and(eq(spots.ownerId, ownerId), isNotNull(spotSecrets.sourceUrl))),
    );
  const { links } = mappingOf(partner);
  // A link changes with the listing's language and name; its id does not.
  const earlier = imported.find(
    ({ url }) => url && (url === spot.url || readLink(links, url)?.id === spot.id),
  );
  if (!earlier) return;
  const label = translator(language)("listingImport.openEarlier");
  throw new AppError("invalid_input", "partner_imported", {
    links: [{ label, path: listingPath(language, earlier.id) }],
  });
}

const withPostcode = /^(?:(.*?)[\s,]+)?(?:BE?-)?([1-9]\d{3}) ([^\d,][^,]*)/;
const withTown = /^(.*\p{L}{2}.*?), ()(\D+)$/u;
const numberLast = /^(.*?\D),? (\d+[a-z]?(?:[-/]\w+| (?:bus|bte|boîte) \w+)?)$/i;
const numberFirst =
  /^(\d+[a-z]?),? ((?:rue|avenue|av\.|boulevard|bd|chaussée|chemin|place|quai|allée|drève) .*)$/i;

/** Reads "Rue de Mérode 12, 1060 Saint-Gilles" as far as it can. The owner checks the outcome. */
export function splitAddress(address: string) {
  const [, line = "", postcode, city] = withPostcode.exec(address) ?? withTown.exec(address) ?? ["", address];
  const [, firstNumber, firstStreet] = numberFirst.exec(line) ?? [];
  const [, lastStreet, lastNumber] = numberLast.exec(line) ?? [];
  return {
    street: firstStreet ?? lastStreet ?? line,
    house_number: firstNumber ?? lastNumber,
    postcode,
    city,
  };
}
