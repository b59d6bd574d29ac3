import { formatStay } from "@/lib/core/format-stay";
import { formatDistance } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { translator } from "@/lib/platform/translator";
import { inlineText } from "../inline-text";
import type { Card, ToolResult } from "./tool-result";

/** The whole answer for a host without widgets: what was searched, then one line for each spot. */
export function resultText(result: ToolResult, language: Language): string {
  const t = translator(language);
  const searched = {
    destination: inlineText(result.destination),
    radius: formatDistance(result.radius_km * 1000, language),
    stay: formatStay(result, language),
  };
  const describe = (spot: Card) =>
    [
      inlineText(spot.name),
      t("mcp.total", { total: formatMoney(spot.price.total, language) }),
      formatDistance(spot.distance_m, language),
      inlineText(spot.address),
      t("mcp.spaces", { count: spot.available_spaces }),
      spot.url,
    ].join(" · ");
  const spots = result.spots.map((spot, index) => `${index + 1}. ${describe(spot)}`);
  const { further, other_hours, other_days = [], combined = [] } = result.alternatives ?? {};
  const alternatives = [
    other_hours &&
      t("mcp.otherHours", { stay: formatStay(other_hours, language), spot: describe(other_hours.spot) }),
    ...combined.map((both) =>
      t("mcp.combined", {
        radius: both.radius_km,
        stay: formatStay(both, language),
        spot: describe(both.spot),
      }),
    ),
    further && t("mcp.further", { radius: further.radius_km, spot: describe(further.spot) }),
    ...other_days.map((other) =>
      t("mcp.otherDays", { stay: formatStay(other, language), spot: describe(other.spot) }),
    ),
  ].filter(Boolean);
  const others = result.other_destinations.map(inlineText).join("; ");
  return [
    result.destination_note && inlineText(result.destination_note),
    t(spots.length > 0 ? "mcp.found" : "mcp.none", searched),
    spots.join("\n"),
    spots.length === 0 && (alternatives.join("\n") || t("mcp.noAlternative")),
    result.more_with_hours && t("mcp.moreWithHours"),
    others && t("mcp.otherDestinations", { others }),
    t(spots.length > 0 ? "mcp.howToBook" : "mcp.searchOnSite", { url: result.more_url }),
  ]
    .filter(Boolean)
    .join("\n\n");
}
