import { z } from "zod";
import { formatStay } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import { publicSpotSchema } from "@/lib/listings/public-spot";
import { translator } from "@/lib/platform/translator";
import { quoteSchema, quoteSpot } from "@/lib/search/get-spot";
import { oneDayRule } from "../search/tool-input";
import { defineCatalogTool, language, spotId, stayArguments } from "./catalog-tool";
import { joinParagraphs, spotOffer, spotTitle } from "./spot-text";

export const addCheckPriceTool = defineCatalogTool({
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
    const breakdown = quote.price.breakdown.map(({ kind, quantity, unit_price, amount }) => {
      const label = t(`spot.price.${kind}`, { quantity, price: formatMoney(unit_price, language) });
      return `- ${label} = ${formatMoney(amount, language)}`;
    });
    return joinParagraphs([
      spotTitle(quote),
      t("catalog.when", { stay: formatStay(quote, language) }),
      [spotOffer(quote, language), ...breakdown].join("\n"),
      quote.available ? t("catalog.book", { url: quote.url }) : t("spot.unavailable.taken"),
    ]);
  },
});
