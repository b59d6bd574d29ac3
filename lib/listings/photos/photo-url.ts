import type { Settings } from "@/lib/platform/settings";

export const photoWidths = [320, 640, 1280] as const;
export type PhotoWidth = (typeof photoWidths)[number];

export const photoHeaders = {
  "content-type": "image/webp",
  "cache-control": "public, max-age=31536000, immutable",
};

/** A file's name in the store, and its path under the base URL. */
export const photoName = (key: string, width: PhotoWidth) => `${key}/${width}.webp`;

type PhotoSettings = Pick<Settings, "PHOTO_CDN_URL" | "PUBLIC_URL">;

export function photoBaseUrl(settings: PhotoSettings): string {
  return settings.PHOTO_CDN_URL ?? `${settings.PUBLIC_URL}/photos`;
}

export function photoUrl(settings: PhotoSettings, key: string, width: PhotoWidth): string {
  return `${photoBaseUrl(settings)}/${photoName(key, width)}`;
}
