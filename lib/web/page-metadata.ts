import type { Metadata } from "next";
import { getLocale } from "next-intl/server";
import { languages, locales } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { currency } from "@/lib/core/money";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import type { PublicSpot } from "@/lib/listings/public-spot";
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

/** The UN/CEFACT code of each rate's unit. */
const rateUnits = [
  ["day_price", "DAY"],
  ["hour_price", "HUR"],
  ["week_price", "WEE"],
] as const;

/** A spot in schema.org's terms. The offer's price is that of a day. */
export function spotData(spot: PublicSpot) {
  const { name, url, rating, latitude, longitude } = spot;
  return {
    "@type": "Product",
    name,
    url,
    sku: spot.id,
    description: spot.description ?? undefined,
    image: spot.photos.map((photo) => photo.large_url),
    aggregateRating: rating
      ? { "@type": "AggregateRating", ratingValue: rating.average, ratingCount: rating.count }
      : undefined,
    offers: {
      "@type": "Offer",
      url,
      price: spot.day_price,
      priceCurrency: currency,
      businessFunction: "http://purl.org/goodrelations/v1#LeaseOut",
      priceSpecification: rateUnits
        .filter(([rate]) => spot[rate])
        .map(([rate, unitCode]) => ({
          "@type": "UnitPriceSpecification",
          price: spot[rate],
          priceCurrency: currency,
          unitCode,
        })),
      availableAtOrFrom: {
        "@type": "ParkingFacility",
        name,
        address: {
          "@type": "PostalAddress",
          streetAddress: spot.street,
          postalCode: spot.postcode,
          addressLocality: spot.city,
          addressCountry: "BE",
        },
        geo: { "@type": "GeoCoordinates", latitude, longitude },
      },
    },
  };
}

export function spotListData(name: string, spots: PublicSpot[]) {
  return {
    "@type": "ItemList",
    name,
    itemListElement: spots.map((spot, index) => ({
      "@type": "ListItem",
      position: index + 1,
      item: spotData(spot),
    })),
  };
}
