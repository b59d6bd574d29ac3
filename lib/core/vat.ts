import type { Cents } from "./money";

/** A private person, a small enterprise that is exempt, or a business that charges VAT. */
export const taxStatuses = ["private", "small", "vat"] as const;
export type TaxStatus = (typeof taxStatuses)[number];

export const standardVatPercent = 21;

/** The yearly turnover up to which a small enterprise is exempt. */
export const smallEnterpriseLimit: Cents = 2_500_000;

export const vatPercentOf = (status: TaxStatus | undefined) => (status === "vat" ? standardVatPercent : 0);

/** The VAT that a price includes. A credit rounds as its sale does. */
export function vatIn(total: Cents, percent: number = standardVatPercent): Cents {
  return total - Math.sign(total) * Math.round((Math.abs(total) * 100) / (100 + percent));
}

/** The VAT in each amount, as a difference of running totals, so that the parts add up to the VAT in the whole. */
export function spreadVat(amounts: Cents[], percent: number = standardVatPercent): Cents[] {
  let total = 0;
  return amounts.map((amount) => {
    total += amount;
    return vatIn(total, percent) - vatIn(total - amount, percent);
  });
}
