import { and, eq, isNotNull } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import type { Language } from "@/lib/core/language";
import { spotSecrets, spots } from "@/lib/listings/tables";
import { mappingOf } from "@/lib/partners/mapping/mapping-of";
import { readLink } from "@/lib/partners/mapping/read-link";
import type { PartnerSpot } from "@/lib/partners/mapping/read-spots";
import type { Partner } from "@/lib/partners/tables";
import type { Database } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import { listingPath } from "./steps";
import { listingDrafts } from "./tables";

/** A second import would put one garage on sale twice, so she is pointed to the first. */
export async function refuseSecondImport(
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
