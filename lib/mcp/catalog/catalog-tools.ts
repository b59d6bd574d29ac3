import { z } from "zod";
import { formatDayRange, formatDays, formatStay } from "@/lib/core/format-stay";
import { formatDistance } from "@/lib/core/geo";
import { type Language, languages } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { standardVatPercent } from "@/lib/core/vat";
import { getTerms, termsSchema } from "@/lib/legal/legal-documents";
import { publicSpotSchema } from "@/lib/listings/public-spot";
import { translator } from "@/lib/platform/translator";
import type { PublicContext } from "@/lib/public-context";
import {
  comparedSpotSchema,
  compareLimits,
  compareSpots,
  comparisonSchema,
} from "@/lib/search/compare-spots";
import { getSpot, type QuotedSpot, quoteSchema, quoteSpot, spotDetailsSchema } from "@/lib/search/get-spot";
import { listSpots, spotListSchema } from "@/lib/search/list-spots";
import { searchLimits } from "@/lib/search/search-input";
import { understoodStaySchema } from "@/lib/search/search-result";
import { limitCaller } from "../caller";
import { defineTool, readOnly, type ToolContext, type ToolDefinition } from "../define-tool";
import { inlineText } from "../inline-text";
import { oneDayRule, toolInputSchema } from "../search/tool-description";
import { joinLine, joinParagraphs, numbered, spotFacts, spotOffer, spotRates, spotTitle } from "../spot-text";

export type CatalogContext = Omit<PublicContext, "photos"> & ToolContext;

const language = z
  .enum(languages)
  .optional()
  .describe("The language of the text and of the links. Owners' own words are not translated.");

const spotId = z.string().describe("A spot's `id`. The link to its page ends in it too.");

const stayArguments = toolInputSchema.pick({
  from: true,
  to: true,
  start_time: true,
  end_time: true,
  weekdays: true,
  except: true,
  monthly: true,
});

/** A tool that anyone may call, that only reads, and that counts towards the caller's limit. */
function defineCatalogTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Omit<ToolDefinition<CatalogContext, Input, Output>, "annotations">,
) {
  return defineTool<CatalogContext, Input, Output>({
    ...tool,
    annotations: readOnly,
    _meta: { securitySchemes: [{ type: "noauth" }] },
    async run(context, input, caller) {
      await limitCaller(context, caller);
      return tool.run(context, input, caller);
    },
  });
}

const addListSpotsTool = defineCatalogTool({
  name: "list_spots",
  title: "List parking spots",
  description: `Lists published driveways, garages and car parks in Belgium with their rates and details, \
${searchLimits.defaultPageSize} a page: nearest first around a destination, or all of them without one. It \
takes no dates, so a listed spot may be taken or closed: ask check_price or compare_spots about a stay. The \
result repeats the place that was really searched; \`other_destinations\` names other places that the words may mean.`,
  input: z.object({
    destination: z
      .string()
      .optional()
      .describe(
        "A Belgian town, station, venue, street or postcode, in Dutch, French, German or English, or a " +
          'point such as "50.8357, 4.3365". Leave it out for all of Belgium.',
      ),
    radius_km: toolInputSchema.shape.radius_km,
    keywords: z
      .string()
      .optional()
      .describe(
        `At most ${searchLimits.maxKeywords} words that a listing must all hold, in its name, description, ` +
          'address, type or features, such as "garage charger".',
      ),
    cursor: z
      .string()
      .optional()
      .describe("The `next_cursor` of the previous page. Keep the other arguments the same."),
    language,
  }),
  output: spotListSchema.extend({
    spots: z.array(spotListSchema.shape.spots.element.omit({ photos: true })),
  }),
  run: listSpots,
  toText({ destination, radius_km, keywords, spots, next_cursor, ...list }, language) {
    const t = translator(language);
    const lines = spots.map((spot) =>
      joinLine([
        spotTitle(spot),
        spot.distance_m !== null && formatDistance(spot.distance_m, language),
        spotFacts(spot, language),
        spotRates(spot, language),
        spot.url,
      ]),
    );
    const others = list.other_destinations.map(inlineText).join("; ");
    return joinParagraphs([
      list.destination_note && inlineText(list.destination_note),
      destination && radius_km
        ? t("catalog.near", {
            destination: inlineText(destination),
            radius: formatDistance(radius_km * 1000, language),
          })
        : t("catalog.everywhere"),
      keywords && t("catalog.keywords", { keywords: inlineText(keywords) }),
      numbered(lines) || t("catalog.none"),
      others && t("mcp.otherDestinations", { others }),
      next_cursor && t("catalog.more", { cursor: next_cursor }),
    ]);
  },
});

const addGetSpotTool = defineCatalogTool({
  name: "get_spot",
  title: "Get a parking spot",
  description: `Gives all that a spot's page shows before payment: description, features, size limits, \
opening hours, rates, rating, whether it gives a VAT invoice, and every photo. The owner, the house number, the directions and the access code \
are never given. For the total of a stay, use check_price.`,
  input: z.object({ spot_id: spotId, language }),
  output: spotDetailsSchema,
  run: getSpot,
  toText(spot, language) {
    const t = translator(language);
    const photos = spot.photos.map((photo) =>
      joinLine([photo.large_url, photo.illustration && t("spot.illustration")]),
    );
    const prices = spot.date_prices?.map(
      ({ from, to, price }) => `${formatDayRange(from, to, language)} ${formatMoney(price, language)}`,
    );
    return joinParagraphs([
      spotTitle(spot),
      spotFacts(spot, language),
      spotRates(spot, language),
      joinLine([
        spot.let_by && t(`spot.letBy.${spot.let_by}`),
        t(`spot.invoice.${spot.invoice}`, { percent: standardVatPercent }),
      ]),
      prices && t("catalog.datePrices", { prices: joinLine(prices) }),
      spot.description && t("catalog.description", { description: inlineText(spot.description) }),
      `${t("catalog.photos")}\n${numbered(photos)}`,
      t("catalog.book", { url: spot.url }),
    ]);
  },
});

const addCheckPriceTool = defineCatalogTool({
  name: "check_price",
  title: "Check a spot's price and availability",
  description: `Says whether one spot is open and free for a whole stay, and gives the total with its \
breakdown. \`price.total\` is all that the driver pays: never work it out from the rates. Days are inclusive. \
${oneDayRule} The result repeats the stay as it was understood. It reserves nothing: the driver books at \`url\`.`,
  input: z.object({ spot_id: spotId, ...stayArguments.shape, language }),
  output: publicSpotSchema.pick({ id: true, name: true, address: true, url: true }).extend(quoteSchema.shape),
  run: quoteSpot,
  toText(quote, language) {
    const t = translator(language);
    const breakdown = quote.price.breakdown.map(({ kind, quantity, unit_price, amount, dates = [] }) => {
      const price = formatMoney(unit_price, language);
      const label = t(`spot.price.${kind}`, { quantity, price, dates: formatDays(dates, language) });
      return `- ${label} = ${formatMoney(amount, language)}`;
    });
    return joinParagraphs([
      spotTitle(quote),
      t("catalog.when", { stay: formatStay(quote, language) }),
      [spotOffer(quote, language), ...breakdown].join("\n"),
      quote.available && quote.monthly && t("mcp.renews"),
      quote.available ? t("catalog.book", { url: quote.url }) : obstacleText(quote, language),
    ]);
  },
});

const namedDays = 14;

function obstacleText(
  { unavailable_days: days, rest }: Pick<QuotedSpot, "unavailable_days" | "rest">,
  language: Language,
) {
  const t = translator(language);
  if (!days?.length) return t("spot.unavailable.taken");
  const named = days.slice(0, namedDays);
  return joinParagraphs([
    t("catalog.unavailableDays", {
      dates: formatDays(named, language),
      more: days.length > namedDays ? "yes" : "no",
    }),
    rest &&
      t("catalog.rest", { days: rest.days, total: formatMoney(rest.price.total, language), url: rest.url }),
  ]);
}

const addGetTermsTool = defineCatalogTool({
  name: "get_terms",
  title: "Get the terms",
  description: `Gives the terms of the website, word for word: how days and prices are counted, booking, \
access, cancelling and refunds, problems, and what owners agree to. They are the same for every spot.`,
  input: z.object({ language }),
  output: termsSchema,
  run: async (context, input) => getTerms(context, input),
  toText: ({ title, version, url, sections }, language) =>
    joinParagraphs([
      `# ${title}`,
      joinLine([translator(language)("legal.version", { version }), url]),
      ...sections.flatMap(({ heading, text }) => [`## ${heading}`, text]),
    ]),
});

const { min, max } = compareLimits;

const addCompareSpotsTool = defineCatalogTool({
  name: "compare_spots",
  title: "Compare parking spots",
  description: `Puts ${min} to ${max} spots side by side, in the order given, with their details and rates. \
With a stay, each also says whether it is free and what it costs in total, and \`cheapest_ids\` names the \
cheapest of the free ones. Days are inclusive. ${oneDayRule} It reserves nothing.`,
  input: z.object({
    spot_ids: z.array(spotId).min(min).max(max).describe("The ids of different spots."),
    ...stayArguments.partial().shape,
    language,
  }),
  output: comparisonSchema.extend({ spots: z.array(comparedSpotSchema.omit({ photos: true })) }),
  run: compareSpots,
  toText(comparison, language) {
    const t = translator(language);
    const stay = understoodStaySchema.safeParse(comparison).data;
    const lines = comparison.spots.map(({ price, available_spaces = 0, ...spot }) =>
      joinLine([
        spotTitle(spot),
        price
          ? spotOffer({ price, available_spaces, monthly: stay?.monthly }, language)
          : spotRates(spot, language),
        stay?.monthly && !price && t("catalog.notMonthly"),
        spot.rest && obstacleText(spot, language),
        comparison.cheapest_ids.includes(spot.id) && t("catalog.cheapest"),
        spotFacts(spot, language),
        spot.url,
      ]),
    );
    return joinParagraphs([
      stay ? t("catalog.when", { stay: formatStay(stay, language) }) : t("catalog.noStay"),
      numbered(lines),
    ]);
  },
});

export const catalogTools = [
  addListSpotsTool,
  addGetSpotTool,
  addCheckPriceTool,
  addGetTermsTool,
  addCompareSpotsTool,
];
