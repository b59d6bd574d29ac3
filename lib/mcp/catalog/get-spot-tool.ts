import { z } from "zod";
import { publicSpotSchema } from "@/lib/listings/public-spot";
import { translator } from "@/lib/platform/translator";
import { getSpot } from "@/lib/search/get-spot";
import { inlineText } from "../inline-text";
import { defineCatalogTool, language, spotId } from "./catalog-tool";
import { joinLine, joinParagraphs, numbered, spotFacts, spotRates, spotTitle } from "./spot-text";

export const addGetSpotTool = defineCatalogTool({
  name: "get_spot",
  title: "Get a parking spot",
  description: `Gives all that a spot's page shows before payment: description, features, size limits, \
opening hours, rates, rating and every photo. The owner, the house number, the directions and the access code \
are never given. For the total of a stay, use check_price.`,
  input: z.object({ spot_id: spotId, language }),
  output: publicSpotSchema,
  run: getSpot,
  toText(spot, language) {
    const t = translator(language);
    const photos = spot.photos.map((photo) =>
      joinLine([photo.large_url, photo.illustration && t("spot.illustration")]),
    );
    return joinParagraphs([
      spotTitle(spot),
      spotFacts(spot, language),
      spotRates(spot, language),
      spot.description && t("catalog.description", { description: inlineText(spot.description) }),
      `${t("catalog.photos")}\n${numbered(photos)}`,
      t("catalog.book", { url: spot.url }),
    ]);
  },
});
