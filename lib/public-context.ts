import { createPhotoStore, type PhotoStore } from "@/lib/listings/photos/photo-store";
import { createGazetteer, type Gazetteer } from "@/lib/places/gazetteer";
import { createGeocoder } from "@/lib/places/geocoder";
import { type Platform, runningPlatform } from "@/lib/platform/context";
import { createMeili, type Meili } from "@/lib/platform/meili";
import { singleton } from "@/lib/platform/singleton";

/** Enough to search and read. It cannot reach payments, mail or accounts. */
export interface PublicContext extends Platform {
  gazetteer: Gazetteer;
  /** Absent without `MEILI_URL`. */
  meili?: Meili;
  photos: PhotoStore;
}

export function createPublicContext(platform: Platform): PublicContext {
  const meili = createMeili(platform);
  return {
    ...platform,
    meili,
    gazetteer: createGazetteer({ ...platform, meili, geocoder: createGeocoder(platform) }),
    photos: createPhotoStore(platform.settings),
  };
}

export function publicContext(): PublicContext {
  return singleton("public-context", () => createPublicContext(runningPlatform()));
}
