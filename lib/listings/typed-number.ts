/** `1.234` is about one to some people and over a thousand to others. */
const eitherMark = /^-?[1-9]\d{0,2}[.,]\d{3}$/;

const scientific = /^-?\d([.,]\d+)?e[+-]\d\d$/i;

const notations = [
  /^(?<whole>-?\d*)(?:[.,](?<fraction>\d*))?$/,
  /^(?<whole>-?\d{1,3}(?:[\s'’]\d{3})+)(?:[.,](?<fraction>\d+))?$/,
  /^(?<whole>-?\d{1,3}(?:\.\d{3})+),(?<fraction>\d+)$/,
  /^(?<whole>-?\d{1,3}(?:,\d{3})+)\.(?<fraction>\d+)$/,
];

export function isAmbiguousNumber(typed: string): boolean {
  return eitherMark.test(typed);
}

/** A number as people type it: `12.50`, `12,5`, `1 234,50` or `1,234.50`. A lone mark is the decimal one. */
export function readTypedNumber(typed: string): number | undefined {
  if (!/\d/.test(typed)) return undefined;
  if (scientific.test(typed)) return Number(typed.replace(",", "."));
  for (const notation of notations) {
    const parts = notation.exec(typed)?.groups;
    if (parts) return Number(`${parts.whole?.replace(/[^\d-]/g, "")}.${parts.fraction || 0}`);
  }
  return undefined;
}
