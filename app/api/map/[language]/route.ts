import { gzipSync } from "node:zlib";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import { mapFeatures } from "@/lib/places/map/map-features";
import { singleton } from "@/lib/platform/singleton";

export async function GET(_request: Request, route: { params: Promise<{ language: string }> }) {
  const language = languageOf((await route.params).language) ?? fallbackLanguage;
  // Next compresses pages but not routes, and only a browser's map asks for this.
  const body = singleton(`map:${language}`, () => gzipSync(JSON.stringify(mapFeatures(language))));
  return new Response(body, {
    headers: {
      "content-type": "application/geo+json",
      "content-encoding": "gzip",
      "cache-control": "public, max-age=86400",
    },
  });
}
