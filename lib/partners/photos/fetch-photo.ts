import { isAppError } from "@/lib/core/app-error";
import { maxPhotoBytes } from "@/lib/listings/photos/photo-limits";
import { photoTooLarge } from "@/lib/listings/photos/receive-photo";
import { allowedNetwork } from "../client/address-rule";
import { partnerUnavailable } from "../client/call-partner";
import { guardedFetch } from "../client/guarded-fetch";
import { mappingOf } from "../mapping/mapping-of";
import { maxLinkLength } from "../mapping/read-link";
import type { Partner } from "../tables";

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
