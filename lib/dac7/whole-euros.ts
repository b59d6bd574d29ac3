import type { Cents } from "@/lib/core/money";

/**
 * Rounds amounts one after another, and carries what is left of each to the next. So each is less than a euro off,
 * zero stays zero, and together they are their exact sum to the nearest euro.
 */
export function wholeEuros(): (amount: Cents) => number {
  let exact = 0;
  return (amount) => {
    const before = Math.round(exact / 100);
    exact += amount;
    return Math.round(exact / 100) - before || 0;
  };
}
