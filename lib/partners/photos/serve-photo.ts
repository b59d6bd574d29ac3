import { createHmac, timingSafeEqual } from "node:crypto";
import { eq } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { AppError } from "@/lib/core/app-error";
import { resizePhoto } from "@/lib/listings/photos/resize-photo";
import type { Platform } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { singleton } from "@/lib/platform/singleton";
import { type Partner, partners } from "../tables";
import { fetchPhoto } from "./fetch-photo";

export const photoSeconds = 3600;

const fetchesPerVisitor: RateRule = { name: "partner-photos", limit: 120, windowSeconds: 60 };

const recent = () =>
  singleton(
    "partner-photos",
    () => new LRUCache<string, Promise<Uint8Array>>({ max: 200, ttl: photoSeconds * 1000 }),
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

  if (!recent().has(signature)) await limitRate(context, fetchesPerVisitor, visitor);
  const photo = recent().get(signature) ?? fetchResized(partner, url);
  recent().set(signature, photo, { noUpdateTTL: true });
  return photo.catch((error) => {
    recent().delete(signature);
    throw error;
  });
}

async function fetchResized(partner: Partner, url: string): Promise<Uint8Array> {
  const [card] = await resizePhoto(fetchPhoto(partner, url), [640]);
  return (card as NonNullable<typeof card>).webp;
}
