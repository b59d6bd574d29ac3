import type { Language } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import type { PublicSpot } from "@/lib/listings/public-spot";
import { translator } from "@/lib/platform/translator";
import type { FoundSpot } from "@/lib/search/search-result";
import { inlineText } from "./inline-text";
import type { SpotFacts } from "./search/tool-result";

type Spot = Omit<PublicSpot, "photos">;
type Part = string | false | null | undefined;

export const joinLine = (parts: Part[]) => parts.filter(Boolean).join(" · ");
export const joinParagraphs = (parts: Part[]) => parts.filter(Boolean).join("\n\n");
export const numbered = (items: string[]) => items.map((item, index) => `${index + 1}. ${item}`).join("\n");

/** With the id, which the other tools take. */
export function spotTitle({ id, name, address }: Pick<Spot, "id" | "name" | "address">): string {
  return joinLine([`${inlineText(name)} (spot_id: ${id})`, inlineText(address)]);
}

export function spotFacts(spot: SpotFacts & Partial<Spot>, language: Language): string {
  const t = translator(language);
  return joinLine([
    t(`spotTypes.${spot.type}`),
    spot.spaces !== undefined && t("spot.spaces", { count: spot.spaces }),
    spot.max_length_cm !== null && t("spot.maxLength", { metres: spot.max_length_cm / 100 }),
    spot.max_width_cm !== null && t("spot.maxWidth", { metres: spot.max_width_cm / 100 }),
    spot.max_height_cm !== null && t("spot.maxHeight", { metres: spot.max_height_cm / 100 }),
    ...spot.features.filter((name) => name !== "low_emission_zone").map((name) => t(`spotFeatures.${name}`)),
    spot.low_emission_zone && t("lowEmissionZone.spot"),
    spot.opening_hours ?? t("catalog.alwaysOpen"),
    !!spot.notice_minutes && t("spot.notice", { hours: spot.notice_minutes / 60 }),
    spot.rating && t("reviews.summary", spot.rating),
  ]);
}

export function spotRates(spot: Spot, language: Language): string {
  const t = translator(language);
  const rates = ["hour_price", "day_price", "weekend_price", "week_price", "month_price"] as const;
  return joinLine(
    rates.map((rate) => spot[rate] && `${t(`spot.rates.${rate}`)} ${formatMoney(spot[rate], language)}`),
  );
}

export function spotOffer(
  { price, available_spaces, monthly }: Pick<FoundSpot, "price" | "available_spaces"> & { monthly?: boolean },
  language: Language,
): string {
  const t = translator(language);
  return joinLine([
    t(monthly ? "mcp.eachMonth" : "mcp.total", { total: formatMoney(price.total, language) }),
    available_spaces > 0 ? t("mcp.spaces", { count: available_spaces }) : t("spot.unavailable.title"),
  ]);
}
