import { namesOfBelgium } from "./vocabulary";
import { plainWords } from "./words";

/** The ways in which numbers are written in an address, in the order in which they are made alike. */
const numberings: [RegExp, string][] = [
  // A box says nothing about where a house is: 12 bus 3, 12 bte A, 12 b3, 12/3, 12/b003.
  [
    /(?<=\d ?\w?[\s,/-]*)\b(?:bus|bo[iî]te|bte|box|bt|app?t?)\.?\s*(?:\d[\w./-]{0,7}|[a-z]{1,4}\b|[a-z]{1,3}[\d./-][\w./-]{0,6})/gi,
    " ",
  ],
  [/(?<=\d[a-z]?)\s+b\d{1,3}\b/gi, " "],
  [/(?<=\d(?: ?[a-z])?) ?\/ ?(?![1-9]\d{3}|[a-z](?![\w./-]))(?:(?:[a-z]{1,2}(?!\p{L})|\d)[./-]?)+/giu, " "],
  // B-1000, n° 12
  [/\b(?:be?-?|n[ro]?[°º.]?\s*)(?=\d)/gi, ""],
  // 12 A and 12 bis, but not "12 a Namur" or "12 R. Haute"
  [/(?<=\d)[ /]([a-zA-Z](?=\s*(?:,|$|\d{4}))|[bce-hA-H](?= )|bis\b)/g, "$1"],
  // Kerkstraat12
  [/(?<=\p{L}{5})(?=\d)/gu, " "],
];

/** Written out, so that a name with both an abbreviation and a typo is still close to the real one. */
const abbreviations: [RegExp, string][] = [
  [/str$/, "straat"],
  [/stwg$/, "steenweg"],
  [/(?<!linco|meche)ln$/, "laan"],
  [/^r$/, "rue"],
  [/^ave?$/, "avenue"],
  [/^(bd|bld|blvd)$/, "boulevard"],
  [/^chee$/, "chaussee"],
  [/^pl$/, "place"],
];

/** The plain words of what she typed, without a box or the country. */
export function queryWords(text: string): string[] {
  const typed = plainWords(rewrite(text, numberings));
  // A short last word may be the start of a name: "Ave" is on its way to Avelgem.
  const words = typed.map((word, at) =>
    at < typed.length - 1 || word.length > 4 ? rewrite(word, abbreviations) : word,
  );
  while (words.length > 1 && namesOfBelgium.has(words.at(-1) ?? "")) words.pop();
  return words;
}

const rewrite = (text: string, rules: [RegExp, string][]) =>
  rules.reduce((before, [written, meant]) => before.replace(written, meant), text);
