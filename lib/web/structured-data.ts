import { currency } from "@/lib/core/money";
import type { PublicSpot } from "@/lib/listings/public-spot";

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
