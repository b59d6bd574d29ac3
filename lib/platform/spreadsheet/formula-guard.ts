const formulaStart = /^['\s]*[=+\-@＝＋－＠]/;
const markedDigits = /^'+\d+$/;

const needsGuard = (text: string) => formulaStart.test(text) || markedDigits.test(text);

/** A leading apostrophe makes a spreadsheet show the text instead of running it. */
export function guardText(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

/** The reverse of `guardText`. It also reads `'0614` and `="0614"`, with which people keep a zero. */
export function unguardText(cell: string): string {
  if (cell.startsWith("'") && needsGuard(cell)) return cell.slice(1);
  return /^="([^"]*)"$/.exec(cell)?.[1] ?? cell;
}
