import { languages } from "@/lib/core/language";
import { pagePath, placePath, spotPath } from "@/lib/core/links";
import type { PublicContext } from "@/lib/public-context";
import { listPlacesWithSpots } from "@/lib/search/get-place-guide";
import { countSpotParts, listSpotPages } from "@/lib/search/list-spot-pages";

const fixedPages = ["", "/parking", "/owner", "/assistants"];

/** The index without a `part`, else that part, if it exists. Slugs hold nothing that XML would escape. */
export async function writeSitemap(context: PublicContext, part: string | null): Promise<string | undefined> {
  const entry = (tag: string, path: string, changed?: Date) =>
    `<${tag}><loc>${context.settings.PUBLIC_URL}${path}</loc>${changed ? `<lastmod>${changed.toISOString()}</lastmod>` : ""}</${tag}>`;

  if (part === "pages") {
    const places = await listPlacesWithSpots(context);
    const paths = languages.flatMap((language) => [
      ...fixedPages.map((path) => pagePath(language, path)),
      ...places.map((place) => placePath(language, place)),
    ]);
    return document(
      "urlset",
      paths.map((path) => entry("url", path)),
    );
  }

  const spotParts = Array.from({ length: await countSpotParts(context) }, (_, index) => String(index + 1));
  if (part === null) {
    const parts = ["pages", ...spotParts];
    return document(
      "sitemapindex",
      parts.map((name) => entry("sitemap", `/sitemap.xml?part=${name}`)),
    );
  }
  if (!spotParts.includes(part)) return undefined;
  const spots = await listSpotPages(context, { part: Number(part) });
  return document(
    "urlset",
    spots.flatMap((spot) =>
      languages.map((language) => entry("url", spotPath(language, spot), spot.updatedAt)),
    ),
  );
}

function document(root: string, entries: string[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`,
    ...entries,
    `</${root}>\n`,
  ].join("\n");
}
