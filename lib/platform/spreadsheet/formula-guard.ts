const formulaStart = /^['\s]*[=+\-@＝＋－＠]/;
const markedDigits = /^'+\d+$/;

const needsGuard = (text: string) => formulaStart.test(text) || markedDigits.test(text);

/** A leading apostrophe makes a spreadsheet show the text instead of running it. */
export function guardText(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

/** Also marks the digits that a spreadsheet would save back as another number: `0614`, or twelve and more. */
export function guardTextAndDigits(text: string): string {
  return /^(0\d+|\d{12,})$/.test(text) ? `'${text}` : guardText(text);
}

/** The reverse of both guards. It also reads `="0614"`, with which people keep a zero. */
export function unguardText(cell: string): string {
  if (cell.startsWith("'") && needsGuard(cell)) return cell.slice(1);
  return /^="([^"]*)"$/.exec(cell)?.[1] ?? cell;
}
