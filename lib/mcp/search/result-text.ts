import { formatDays, formatInstant, formatStay } from "@/lib/core/format-stay";
import { formatDistance, isWalkable, walkingMinutes } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { repeatOf } from "@/lib/core/repeat";
import { fitOf, givenDimensions, sizeName } from "@/lib/core/vehicle";
import { translator } from "@/lib/platform/translator";
import { inlineText } from "../inline-text";
import { joinLine, joinParagraphs, numbered, spotFacts, spotOffer } from "../spot-text";
import type { Card, ToolResult } from "./tool-result";

/** The whole answer for a host without widgets: what was searched, then one line for each spot. */
export function resultText(result: ToolResult, language: Language): string {
  const t = translator(language);
  const isEmpty = result.spots.length === 0;
  const filters = filtersText(result, language);
  const others = result.other_destinations.map(inlineText).join("; ");
  return joinParagraphs([
    result.destination_note && inlineText(result.destination_note),
    t(isEmpty ? "mcp.none" : "mcp.found", {
      destination: inlineText(result.destination),
      radius: formatDistance(result.radius_km * 1000, language),
      stay: formatStay(result, language),
      sort: result.sort,
    }),
    filters && t("mcp.filters", { filters }),
    !isEmpty && spotsText(result, language),
    nearlyFreeText(result, language),
    isEmpty && alternativesText(result, language),
    result.more_with_hours && t("mcp.moreWithHours"),
    others && t("mcp.otherDestinations", { others }),
    t(isEmpty ? "mcp.searchOnSite" : "mcp.howToBook", { url: result.more_url }),
  ]);
}

function filtersText({ filters }: ToolResult, language: Language): string {
  const t = translator(language);
  const sizes = givenDimensions(filters).map((dimension) =>
    t(`vehicle.sizes.${dimension}`, { metres: Number(filters[sizeName(dimension)]) / 100 }),
  );
  return joinLine([
    filters.type.map((type) => t(`spotTypes.${type}`)).join(" / "),
    ...filters.features.map((feature) => t(`spotFeatures.${feature}`)),
    sizes.length > 0 && t("mcp.vehicle", { sizes: sizes.join(", ") }),
    filters.max_total && t("filters.upTo", { amount: formatMoney(filters.max_total, language) }),
  ]);
}

function spotsText(result: ToolResult, language: Language): string {
  const t = translator(language);
  const { free_cancellation_until: until } = result;
  const repeat = repeatOf(result);
  const terms = repeat === "once" ? "checkout.form" : (`checkout.form.${repeat}` as const);
  return joinParagraphs([
    numbered(result.spots.map((spot) => spotLine(spot, result, language))),
    t("mcp.onlyTheseFacts"),
    result.monthly && t("mcp.renews"),
    until
      ? t(`${terms}.freeCancellation`, { until: formatInstant(new Date(until), language) })
      : t(`${terms}.noFreeCancellation`),
  ]);
}

function nearlyFreeText(result: ToolResult, language: Language): string {
  const t = translator(language);
  const lines = result.nearly_free?.map(({ unavailable_days, days, spot }) =>
    t("mcp.nearlyFree", {
      days,
      asked: result.days,
      dates: formatDays(unavailable_days, language),
      spot: spotLine(spot, result, language),
    }),
  );
  return lines?.join("\n") ?? "";
}

function spotLine(spot: Card, { filters, spot_facts, monthly }: ToolResult, language: Language): string {
  const t = translator(language);
  const [distance, minutes] = [formatDistance(spot.distance_m, language), walkingMinutes(spot.distance_m)];
  const facts = spot_facts[spot.id];
  const fit = facts && fitOf(filters, facts);
  const dimensions = fit?.dimensions.map((name) => t(`vehicle.dimensions.${name}`)).join(", ") ?? "";
  return joinLine([
    inlineText(spot.name),
    spotOffer({ ...spot, monthly }, language),
    isWalkable(spot.distance_m) ? t("mcp.walk", { distance, minutes }) : distance,
    inlineText(spot.address),
    facts && spotFacts(facts, language),
    fit && t(`vehicle.fit.${fit.verdict}`, { dimensions }),
    spot.url,
  ]);
}

function alternativesText(result: ToolResult, language: Language): string {
  const t = translator(language);
  const { further, other_hours, without_filters } = result.alternatives ?? {};
  const { other_days = [], combined = [], fewer_filters = [] } = result.alternatives ?? {};
  const line = ({ spot }: { spot: Card }) => spotLine(spot, result, language);
  const lines = [
    other_hours && t("mcp.otherHours", { stay: formatStay(other_hours, language), spot: line(other_hours) }),
    ...combined.map((both) =>
      t(both.without_filters ? "mcp.furtherWithoutFilters" : "mcp.combined", {
        radius: both.radius_km,
        stay: formatStay(both, language),
        spot: line(both),
      }),
    ),
    further && t("mcp.further", { radius: further.radius_km, spot: line(further) }),
    ...other_days.map((other) =>
      t("mcp.otherDays", { stay: formatStay(other, language), spot: line(other) }),
    ),
    ...fewer_filters.map((fewer) => t("mcp.withoutFilter", { filter: fewer.without, spot: line(fewer) })),
    without_filters && fewer_filters.length === 0 && t("mcp.withoutFilters", { spot: line(without_filters) }),
  ];
  return lines.filter(Boolean).join("\n") || (result.nearly_free?.length ? "" : t("mcp.noAlternative"));
}
