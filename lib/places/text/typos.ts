function allowedTypos(length: number): number {
  if (length < 4) return 0;
  return length < 8 ? 1 : 2;
}

/** Letters added, dropped, changed or swapped; undefined if there are too many for a word this long. */
export function countTypos(typed: string, meant: string): number | undefined {
  if (typed === meant) return 0;
  const allowed = allowedTypos(Math.max(typed.length, meant.length));
  if (Math.abs(typed.length - meant.length) > allowed || /\d/.test(typed)) return undefined;
  for (let typos = 1; typos <= allowed; typos++) if (isWithin(typos, typed, meant)) return typos;
  return undefined;
}

function isWithin(typos: number, a: string, b: string, i = 0, j = 0): boolean {
  while (i < a.length && a[i] === b[j]) {
    i++;
    j++;
  }
  if (i >= a.length || j >= b.length) return Math.abs(a.length - i - (b.length - j)) <= typos;
  if (typos === 0) return false;
  const swapped = a[i] === b[j + 1] && a[i + 1] === b[j];
  return (
    isWithin(typos - 1, a, b, i + 1, j + 1) ||
    isWithin(typos - 1, a, b, i + 1, j) ||
    isWithin(typos - 1, a, b, i, j + 1) ||
    (swapped && isWithin(typos - 1, a, b, i + 2, j + 2))
  );
}
