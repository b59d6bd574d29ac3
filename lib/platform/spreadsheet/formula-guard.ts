import { risksConversion } from "./converted-text";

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
