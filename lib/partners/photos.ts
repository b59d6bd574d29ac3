import { createHmac, timingSafeEqual } from "node:crypto";
import { eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { AppError, isAppError } from "@/lib/core/app-error";
import { maxPhotoBytes } from "@/lib/listings/photos/photo-limits";
import { photoTooLarge, resizePhoto } from "@/lib/listings/photos/resize-photo";
import { drawings } from "@/lib/listings/photos/shown-photos";
import type { Platform } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { singleton } from "@/lib/platform/singleton";
import { partnerUnavailable } from "./call-partner";
import { allowedNetwork, guardedFetch } from "./guarded-fetch";
import { maxLinkLength } from "./links";
import { mappingOf } from "./mapping";
import type { PartnerSpot } from "./read-spots";
import { type Partner, partners } from "./tables";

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

export const photoSeconds = 3600;

const fetchesPerVisitor: RateRule = { name: "partner-photos", limit: 120, windowSeconds: 60 };

/** By signature. */
const recent = singleton(
  "partner-photos",
  () =>
    new LRUCache<string, Uint8Array, { partner: Partner; url: string }>({
      max: 200,
      ttl: photoSeconds * 1000,
      // Whoever waits for a photo gets it, also when newer ones have pushed it out.
      ignoreFetchAbort: true,
      async fetchMethod(_signature, _stale, { context: { partner, url } }) {
        const [card] = await resizePhoto(fetchPhoto(partner, url), [640]);
        return card?.webp;
      },
    }),
);

function sign({ settings }: Pick<Platform, "settings">, partnerId: string, url: string): string {
  return createHmac("sha256", settings.APP_SECRET)
    .update(`partner-photo ${partnerId} ${url}`)
    .digest("base64url");
}

/** Signed, so that we fetch only what a partner's answer named. */
export function partnerPhotoPath(context: Pick<Platform, "settings">, { id }: Partner, url: string): string {
  return `/api/partners/photo?${new URLSearchParams({ partner: id, url, signature: sign(context, id, url) })}`;
}

/** A partner's photo as WebP in the size of a card. Its host never sees the visitor. */
export async function servePartnerPhoto(
  context: Platform,
  query: Record<string, string | undefined>,
  visitor: string,
): Promise<Uint8Array> {
  const { partner: id = "", url = "", signature = "" } = query;
  const [given, expected] = [Buffer.from(signature), Buffer.from(sign(context, id, url))];
  const isSigned = given.length === expected.length && timingSafeEqual(given, expected);
  const [partner] = isSigned ? await context.db.select().from(partners).where(eq(partners.id, id)) : [];
  if (!partner) throw new AppError("not_found", "general");

  if (!recent.has(signature)) await limitRate(context, fetchesPerVisitor, visitor);
  return recent.forceFetch(signature, { context: { partner, url } });
}

const maxRedirects = 3;

export const photoHostsOf = (partner: Partner) => [
  ...new Set([...mappingOf(partner).photo_hosts, ...partner.photoHosts]),
];

export function isAllowedPhoto(partner: Partner, given: unknown): boolean {
  const url = typeof given === "string" && given.length <= 2 * maxLinkLength ? URL.parse(given) : null;
  return Boolean(url && allowedNetwork(url, partner.url) && photoHostsOf(partner).includes(url.host));
}

/** The file's bytes as they come, whose type the caller checks. Every redirect must stay on the partner's list. */
export async function* fetchPhoto(partner: Partner, photoUrl: string): AsyncGenerator<Uint8Array> {
  const fetch = guardedFetch(partner, { maxBytes: maxPhotoBytes, tooLong: photoTooLarge });
  try {
    let url = photoUrl;
    for (let redirects = 0; redirects <= maxRedirects; redirects++) {
      if (!isAllowedPhoto(partner, url)) throw new Error("The photo is not at an allowed host");
      const response = await fetch(url);
      if (response.ok) return yield* response.body ?? [];
      await response.body?.cancel();
      const location = response.status < 400 && response.headers.get("location");
      if (!location) throw new Error(`The photo's host answered ${response.status}`);
      url = new URL(location, url).href;
    }
    throw new Error("The photo redirects too often");
  } catch (error) {
    throw isAppError(error) ? error : partnerUnavailable(partner, error);
  }
}

/** Every Oprit has the same drawings. Known by its key, one stays labelled as an illustration here. */
export function sharedDrawing(photoUrl: string): string | undefined {
  const key = new URL(photoUrl).pathname.split("/").at(-2) ?? "";
  return drawings.has(key) ? key : undefined;
}
