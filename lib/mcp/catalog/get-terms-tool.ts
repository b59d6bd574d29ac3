import { z } from "zod";
import { getTerms, termsSchema } from "@/lib/legal/get-terms";
import { translator } from "@/lib/platform/translator";
import { defineCatalogTool, language } from "./catalog-tool";
import { joinLine, joinParagraphs } from "./spot-text";

export const addGetTermsTool = defineCatalogTool({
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
