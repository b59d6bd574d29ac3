/** Stands for what was taken out of someone's words, in any language. */
export const withheld = "••••";

/** A link to a pass or back from Stripe, also inside a mail program's redirect, and the key in it by itself. */
const bookingKeys =
  /(?<!\S)\S*(?:\/|%2F)(?:bookings(?:\/|%2F)|checkout(?:\/|%2F)return)\S+|(?<![\w-])[\w-]{32}(?![\w-])/gi;

export const withoutPasses = (text: string) => text.replace(bookingKeys, withheld);

/** A driver who cannot park tends to write down the code that she tried, or to paste her pass. */
export const withoutKeys = (text: string, accessCode: string | null) =>
  withoutCode(withoutPasses(text), accessCode);

/** Takes out what may be a phone number, or a code that we do not know of. Times and short dates stay. */
export const withoutLongNumbers = (text: string) =>
  text.replace(/\d(?:[ ./()-]{0,2}\d){8,}|\d(?:[ -]?\d){3,}/g, withheld);

/** Compares letters and digits alone, so no spacing, case or accent hides the code. */
export function withoutCode(text: string, accessCode: string | null): string {
  return partsOf(accessCode ?? "").reduce(withoutPart, text);
}

const signsOf = (text: string) => [...text.matchAll(/[\p{L}\p{N}]/gu)];

/** One character for each letter or digit. */
const bare = (text: string) =>
  signsOf(text)
    .map(([sign]) => sign.normalize("NFKD").toLowerCase()[0])
    .join("");

const isNumbered = (part: string) => part.length > 2 && /\d/.test(part);

/** Of "gate 48 21#, box B775" the whole, and also "4821", "b775" and "775". The longest comes first. */
function partsOf(code: string): string[] {
  const kinds = [/[\p{L}\p{N}]+/gu, /\d+/g, /\d[^\p{L}]*/gu];
  const parts = kinds.flatMap((kind) => code.match(kind) ?? []).map(bare);
  return [...new Set([bare(code), ...parts.filter(isNumbered)])]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
}

/** A word, or a very short code, counts only where it stands alone: "open" is not in "opened". */
function withoutPart(text: string, part: string): string {
  const [signs, letters] = [signsOf(text), bare(text)];
  const startOf = (at: number) => signs[at]?.index ?? Number.NaN;
  const endOf = (at: number) => startOf(at) + (signs[at]?.[0].length ?? 0);
  let kept = "";
  let rest = 0;
  for (let first = letters.indexOf(part); first >= 0; first = letters.indexOf(part, first + 1)) {
    const last = first + part.length - 1;
    const standsAlone = endOf(first - 1) !== startOf(first) && endOf(last) !== startOf(last + 1);
    if (startOf(first) < rest || !(standsAlone || isNumbered(part))) continue;
    kept += text.slice(rest, startOf(first)) + withheld;
    rest = endOf(last);
  }
  return kept + text.slice(rest);
}

/** Starts only at a number's first digit, or a long run of them takes quadratic time in every imported row. */
const measure =
  /(?:(?<!\d)\d+[.,:]\d+|€\s?\d+|(?<!\d)\d+\s?(?:(?:min|met|mèt|euro|auto|wagen|voiture|car|plaats|place|space|plätze)\p{L}*|k?m|cm|kw|h|u|uur|uhr|€|%|stars?|ster(?:ren|ne?)?|étoiles?|days?|dag(?:en)?|jours?|tagen?|hours?|uren|heures?|stunden?))(?![\p{L}\d])|24\/7|(?<!\d)\d+\/(?:5|10)(?!\d)/u;
const measureOrNumber = new RegExp(`${measure.source}|\\d+`, "giu");

/** House 5 is not given away by "5 minutes", "5 stars" or "2.5 m". */
export function withoutHouseNumber(text: string, houseNumber: string | null): string {
  const [digits] = houseNumber?.match(/\d+/) ?? [];
  return text.replace(measureOrNumber, (found) => (found === digits ? withheld : found));
}
