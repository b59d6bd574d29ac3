import { fallbackLanguage, languageOf } from "@/lib/core/language";
import { mapFeatures } from "@/lib/places/map-features";
import { singleton } from "@/lib/platform/singleton";

export async function GET(_request: Request, route: { params: Promise<{ language: string }> }) {
  const language = languageOf((await route.params).language) ?? fallbackLanguage;
  const body = singleton(`map:${language}`, () => JSON.stringify(mapFeatures(language)));
  return new Response(body, {
    headers: {
      "content-type": "application/geo+json",
      "cache-control": "public, max-age=86400",
    },
  });
}
