import { type Language, numberFormat } from "./language";

/** Every amount inside the app is a whole number of euro cents. */
export type Cents = number;

export const currency = "EUR";

/** An amount as it travels on the wire: `"12.50"`. */
export function toDecimal(amount: Cents): string {
  const size = Math.abs(amount);
  return `${amount < 0 ? "-" : ""}${Math.floor(size / 100)}.${String(size % 100).padStart(2, "0")}`;
}

/** Reads `"12.50"`, `"12,5"` or `"€ 12"` without passing through a float. */
export function fromDecimal(decimal: string): Cents | undefined {
  const match = /^(\d{1,9})(?:[.,](\d{1,2}))?$/.exec(decimal.replace(/^\s*€|€\s*$/, "").trim());
  if (!match) return undefined;
  return Number(match[1]) * 100 + Number((match[2] ?? "").padEnd(2, "0"));
}

/** An amount as a person reads it, from cents or from its form on the wire. */
export function formatMoney(amount: Cents | string, language: Language): string {
  const euros = Number(typeof amount === "string" ? amount : toDecimal(amount));
  return numberFormat(language, { style: "currency", currency }).format(euros);
}

export const totalOf = (rows: { amount: Cents }[]): Cents =>
  rows.reduce((sum, { amount }) => sum + amount, 0);
