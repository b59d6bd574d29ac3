import { publicContext } from "@/lib/public-context";
import { writeSitemap } from "@/lib/web/sitemap";

export const dynamic = "force-dynamic";

export async function GET(request: Request) {
  const sitemap = await writeSitemap(publicContext(), new URL(request.url).searchParams.get("part"));
  if (!sitemap) return new Response(null, { status: 404 });
  return new Response(sitemap, {
    headers: { "content-type": "application/xml; charset=utf-8", "cache-control": "public, max-age=3600" },
  });
}
