import { photoHeaders } from "@/lib/listings/photos/photo-url";
import { readPhoto } from "@/lib/listings/photos/serve-photos";
import { publicContext } from "@/lib/public-context";

/** Assistants show these pictures inside their own pages. */
const crossOrigin = { "access-control-allow-origin": "*", "cross-origin-resource-policy": "cross-origin" };

export async function GET(_request: Request, route: { params: Promise<{ key: string; file: string }> }) {
  const photo = await readPhoto(publicContext(), await route.params);
  if (!photo) return new Response(null, { status: 404, headers: { "cache-control": "no-store" } });
  return new Response(new Uint8Array(photo), { headers: { ...photoHeaders, ...crossOrigin } });
}
