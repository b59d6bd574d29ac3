import type { Buyer } from "../tables";

/** Peppol's scheme for Belgian enterprise numbers. */
export const enterpriseScheme = "0208";

/** By country, what follows the prefix of a VAT number, and Peppol's scheme for it where there is one. */
const vatNumbers: Record<string, [form: RegExp, scheme?: string]> = {
  AT: [/^U\d{8}$/, "9914"],
  BG: [/^\d{9,10}$/, "9926"],
  CH: [/^E\d{9}(MWST|TVA|IVA)?$/, "9927"],
  CY: [/^\d{8}[A-Z]$/, "9928"],
  CZ: [/^\d{8,10}$/, "9929"],
  DE: [/^\d{9}$/, "9930"],
  DK: [/^\d{8}$/],
  EE: [/^\d{9}$/, "9931"],
  ES: [/^[A-Z\d]\d{7}[A-Z\d]$/, "9920"],
  FI: [/^\d{8}$/],
  FR: [/^[A-Z\d]{2}\d{9}$/, "9957"],
  GB: [/^\d{9}(\d{3})?$/, "9932"],
  GR: [/^\d{9}$/, "9933"],
  HR: [/^\d{11}$/, "9934"],
  HU: [/^\d{8}$/, "9910"],
  IE: [/^\d[A-Z\d]\d{5}[A-Z]{1,2}$/, "9935"],
  IT: [/^\d{11}$/, "0211"],
  LT: [/^\d{9}(\d{3})?$/, "9937"],
  LU: [/^\d{8}$/, "9938"],
  LV: [/^\d{11}$/, "9939"],
  MT: [/^\d{8}$/, "9943"],
  NL: [/^\d{9}B\d{2}$/, "9944"],
  NO: [/^\d{9}MVA$/],
  PL: [/^\d{10}$/, "9945"],
  PT: [/^\d{9}$/, "9946"],
  RO: [/^\d{2,10}$/, "9947"],
  SE: [/^\d{10}01$/],
  SI: [/^\d{8}$/, "9949"],
  SK: [/^\d{10}$/, "9950"],
};

export interface PeppolAddress {
  scheme: string;
  id: string;
}

/** What a party's number says of it. A foreign one that is not plainly a VAT number says nothing. */
export function identifyParty({ number, country }: Pick<Buyer, "number" | "country">): {
  vatNumber?: string;
  address?: PeppolAddress;
} {
  if (!number) return {};
  if (country === "BE")
    return { vatNumber: `BE${number}`, address: { scheme: enterpriseScheme, id: number } };

  const [form, scheme] = vatNumbers[country] ?? [];
  const prefix = country === "GR" ? "EL" : country;
  const rest = [country, prefix].includes(number.slice(0, 2)) ? number.slice(2) : number;
  // Digits alone may as well come from a trade register.
  if (!form?.test(rest) || /^\d+$/.test(number)) return {};
  const vatNumber = prefix + rest;
  return { vatNumber, address: scheme ? { scheme, id: vatNumber } : undefined };
}
