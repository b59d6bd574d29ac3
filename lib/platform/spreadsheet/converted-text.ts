/** As spreadsheets shorten them in Dutch, French, German and English. */
const months =
  "janv?|feb|févr?|mrt|maa|mars?|mär|mrz|apr|avr|mei|mai|may|jun|juin|jul|juil|aug|août|sept?|okt|oct|nov|dec|déc|dez";
// Not in capitals: no spreadsheet writes them so, and `MAR-12` is a fine reference.
const month = `(?:${months}|${months.replace(/(?<=^|\|)./g, (first) => first.toUpperCase())})\\.?`;
const year = "(?:19|20)\\d\\d";
const clock = "\\d\\d?:\\d\\d(?::\\d\\d|(?::\\d\\d)? [AP]M)";
const dates = [
  `\\d\\d?\\.?[-/ ]${month}(?:[-/ ]\\d{2,4})?`,
  `${month}[-/ ]\\d\\d`,
  `\\d\\d?[-/.]\\d\\d?[-/.]${year}`,
  `${year}[-/]\\d\\d[-/]\\d\\d`,
  // A workbook holds a time of day on the day from which it counts.
  "1899-12-3[01]",
];
const dateOrTime = new RegExp(`^(?:(?:${dates.join("|")})(?:[ T][\\d:]+)?|${clock})$`);

/** What a spreadsheet saves where it took `12/1` for a date or `12 A` for a time: `12/jan`, `12:00 AM`. */
export function looksLikeDate(text: string): boolean {
  return dateOrTime.test(text);
}

/** What a spreadsheet saves for a formula that failed, in the four languages. */
export function isFormulaError(text: string): boolean {
  return /^#(N\/[AB]|NV|[A-Z/0]{3,12}[!?])$/.test(text);
}

/** The label of a row of sums, in the four languages. */
export function speaksOfTotals(text: string): boolean {
  return /(?<!\p{L})((sub|sous-|eind)?(totaa?l[es]?|totalen|totaux)|som|somme|sum|(gesamt|zwischen)?summe|gesamt)(?!\p{L})/iu.test(
    text,
  );
}

/** A spreadsheet would save it back as another text: `0614`, `12/1`, `12-3`, `1.50`, `1E5`, `12 A`, twelve digits. */
export function risksConversion(text: string): boolean {
  return (
    /^(0\d+|\d{12,}|\d+( ?[-/.,:] ?\d+)+|\d{1,3}( \d{3})+|\d+(e\d+| ?%| [ap]m?)|\(\d+\))$/i.test(text) ||
    looksLikeDate(text.toLowerCase()) ||
    looksLikeDate(text)
  );
}

const formulaStart = /^['\s]*[=+\-@＝＋－＠]/;
/** Exports hold days and times, which a spreadsheet should take for what they are. */
const dayOrTime = /^(\d{4}-\d\d-\d\d|\d\d:\d\d)$/;

function needsGuard(text: string): boolean {
  const marked = /^'+(.*)$/.exec(text)?.[1] ?? "";
  return formulaStart.test(text) || /^\d+$/.test(marked) || risksConversion(marked);
}

/** A leading apostrophe makes a spreadsheet show the text instead of running it. */
export function guardText(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

/** Also marks what a spreadsheet would turn into another number or a date. */
export function guardTextAndDigits(text: string): string {
  return risksConversion(text) && !dayOrTime.test(text) ? `'${text}` : guardText(text);
}

/** The reverse of both guards. It also reads `="0614"`, with which people keep a zero. */
export function unguardText(cell: string): string {
  if (cell.startsWith("'") && needsGuard(cell)) return cell.slice(1);
  return /^="([^"]*)"$/.exec(cell)?.[1] ?? cell;
}
