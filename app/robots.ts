import type { MetadataRoute } from "next";
import { languages } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { publicContext } from "@/lib/public-context";

export const dynamic = "force-dynamic";

const personalPages = ["/bookings", "/checkout", "/account", "/sign-in", "/owner/", "/staff", "/connect"];

export default function robots(): MetadataRoute.Robots {
  return {
    rules: {
      userAgent: "*",
      disallow: languages.flatMap((language) => personalPages.map((path) => pagePath(language, path))),
    },
    sitemap: `${publicContext().settings.PUBLIC_URL}/sitemap.xml`,
  };
}
