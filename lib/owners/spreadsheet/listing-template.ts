import type { Language } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";
import { type ListingFormat, writeListingFile } from "./export-listings";
import type { ListingCells } from "./listing-cells";

/** Every column, with one row to show how each is written. */
export function listingTemplate(language: Language, format: ListingFormat) {
  const t = translator(language);
  const example: ListingCells = {
    reference: "BOX-01",
    name: t("spreadsheet.example.name"),
    type: "garage",
    street: t("spreadsheet.example.street"),
    house_number: "12",
    postcode: "1000",
    city: t("spreadsheet.example.city"),
    latitude: 50.84673,
    longitude: 4.35247,
    spaces: 1,
    day_price: { cents: 1250 },
    hour_price: { cents: 250 },
    weekend_price: null,
    week_price: { cents: 6000 },
    opening_hours: "Mo-Fr 08:00-17:30; Sa,Su 00:00-24:00",
    max_length_cm: 550,
    max_width_cm: 240,
    max_height_cm: 210,
    features: "covered, lit",
    description: null,
    directions: t("spreadsheet.example.directions"),
    access_code: null,
  };
  return writeListingFile([example], format);
}
