import type { Platform } from "@/lib/platform/context";
import type { PartnerSpot } from "./mapping/read-spots";
import { partnerPhotoPath } from "./photos/serve-photo";
import { sharedDrawing } from "./photos/shared-drawing";
import type { Partner } from "./tables";

/** A partner's spot as a browser gets it: its photos come from our own origin. */
export interface ShownSpot extends Omit<PartnerSpot, "photos" | "description"> {
  photos: { path: string; illustration: boolean }[];
}

export function shownSpot(
  context: Pick<Platform, "settings">,
  partner: Partner,
  { photos, description, ...spot }: PartnerSpot,
): ShownSpot {
  return {
    ...spot,
    photos: photos.map((url) => ({
      path: partnerPhotoPath(context, partner, url),
      illustration: sharedDrawing(url) !== undefined,
    })),
  };
}
