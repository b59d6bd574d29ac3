import { fallbackLanguage } from "@/lib/core/language";
import { photoHeaders } from "@/lib/listings/photos/photo-url";
import { photoSeconds, servePartnerPhoto } from "@/lib/partners/photos";
import { publicContext } from "@/lib/public-context";
import { problemResponse } from "@/lib/web/api";
import { clientAddress } from "@/lib/web/client-address";

export async function GET({ url, headers }: Request) {
  try {
    const query = Object.fromEntries(new URL(url).searchParams);
    const photo = await servePartnerPhoto(publicContext(), query, clientAddress(headers));
    return new Response(new Uint8Array(photo), {
      headers: { ...photoHeaders, "cache-control": `public, max-age=${photoSeconds}` },
    });
  } catch (error) {
    return problemResponse(error, fallbackLanguage);
  }
}
