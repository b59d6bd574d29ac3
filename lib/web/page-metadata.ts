import type { Metadata } from "next";
import { getLocale } from "next-intl/server";
import { languages, locales } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import { publicContext } from "@/lib/public-context";

interface PublicPage {
  /** Without language or query. */
  path: string;
  title: string;
  description: string;
  imageUrl?: string;
}

export const sitePictureUrl = () => photoUrl(publicContext().settings, "drawn-driveway-220", 1280);

/** What a search engine or a link preview reads of a page that anyone may find. */
export async function pageMetadata({ path, title, description, imageUrl }: PublicPage): Promise<Metadata> {
  const language = await getLocale();
  const canonical = pagePath(language, path);
  const translations = Object.fromEntries(languages.map((other) => [other, pagePath(other, path)]));
  return {
    title,
    description,
    alternates: { canonical, languages: { ...translations, "x-default": pagePath(undefined, path) } },
    openGraph: {
      type: "website",
      siteName: "Oprit",
      locale: locales[language].replace("-", "_"),
      url: canonical,
      title,
      description,
      images: imageUrl ?? sitePictureUrl(),
    },
  };
}
