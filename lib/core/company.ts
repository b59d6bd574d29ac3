import { z } from "zod";
import { AppError } from "./app-error";
import { bare, readCompanyNumber } from "./company-number";
import { isAbsent, optional, parseInput, text } from "./input";
import type { TaxStatus } from "./vat";

export { formatCompanyNumber, readCompanyNumber, readEnterpriseNumber } from "./company-number";

export interface Address {
  /** With the house number. */
  street: string;
  postcode: string;
  city: string;
  /** As in ISO 3166, such as `BE`. */
  country: string;
}

export interface Company extends Address {
  name: string;
  /** In Belgium the ten digits of its enterprise number. Elsewhere its VAT or register number. */
  number: string;
}

/** A Belgian business in whose name invoices are written. */
export interface Seller extends Company {
  status: Exclude<TaxStatus, "private">;
}

export const formatAddress = ({ street, postcode, city }: Address) => `${street}, ${postcode} ${city}`;

/** One line of a name or an address, without what no document can hold. */
export const lineInput = (maxLength: number) =>
  text(maxLength)
    .overwrite((line) =>
      line
        .replace(/[\s\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\p{Bidi_Control}]+/gu, " ")
        .trim()
        .normalize(),
    )
    .min(1)
    // As a pattern it would reach the OpenAPI document, and many validators cannot read \p.
    .refine((line) => /[\p{L}\p{N}]/u.test(line));

const countryNames = new Intl.DisplayNames("en", { type: "region", fallback: "none" });

/** Unicode also names unions, places that ISO only reserves, and countries that are gone. */
const notCountries = /^(AC|CP|CQ|DG|EA|EU|EZ|IC|QO|TA|UN|X.|ZZ)$/;

export const isCountry = (code: string) =>
  /^[A-Z]{2}$/.test(code) &&
  !notCountries.test(code) &&
  new Intl.Locale("und", { region: code }).region === code &&
  countryNames.of(code) !== undefined;

export const countryInput = text(2).toUpperCase().refine(isCountry);

/** The four digits of "B-1000". Elsewhere a postcode stays as it is. */
export function readPostcode(typed: string, country: string): string | undefined {
  return country === "BE" ? /^(?:BE?)?([1-9]\d{3})$/.exec(bare(typed))?.[1] : typed;
}

/** Programs may send a number or a postcode as a JSON number. */
const digitsInput = (maxLength: number) =>
  z.preprocess((value) => (typeof value === "number" ? String(value) : value), lineInput(maxLength));

export const companyInput = z.object({
  name: lineInput(150),
  number: digitsInput(40).describe(
    "A Belgian enterprise number in any usual spelling, or a foreign VAT number.",
  ),
  street: lineInput(150).describe("With the house number."),
  postcode: digitsInput(12),
  city: lineInput(80),
  country: optional(countryInput).describe("Two letters. BE by default."),
});

/** Who an invoice is for. An error names its field as `company.number`. */
export function parseCompany(input: unknown): Company | undefined {
  if (isAbsent(input)) return undefined;
  const { company } = parseInput(z.object({ company: companyInput }), { company: input });
  const { country = "BE" } = company;
  const number = readCompanyNumber(company.number, country);
  if (!number) {
    const reason = country === "BE" ? "enterprise_number" : "company_number";
    throw new AppError("invalid_input", reason, { field: "company.number" });
  }
  const postcode = readPostcode(company.postcode, country);
  if (!postcode) throw new AppError("invalid_input", "belgian_postcode", { field: "company.postcode" });
  return { ...company, number, postcode, country };
}
