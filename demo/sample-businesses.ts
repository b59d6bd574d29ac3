// Made-up parties. Their numbers pass the checks, and the person was born too long ago to be anyone.
import type { Company } from "@/lib/core/company";

const enterpriseNumber = (stem: number) => `0${stem}${String(97 - (stem % 97)).padStart(2, "0")}`;

const address = { street: "Voorbeeldstraat 1", postcode: "9000", city: "Gent" };

/** Owners take the statuses in turn, and the last of each round has yet to give her details. */
export function sampleTaxDetails(turn: number) {
  const business = { enterprise_number: enterpriseNumber(9_999_000 + turn), ...address };
  return [
    { tax_status: "vat", company_name: `Example Parking ${turn + 1} BV`, ...business },
    { tax_status: "private", birth_date: "1901-01-01", tax_number: "01.01.01-001.94", ...address },
    { tax_status: "small", company_name: `Example Garage ${turn + 1} BV`, ...business },
    { tax_status: "vat", company_name: `Example Parking ${turn + 1} BV`, ...business },
    {},
  ][turn % 5];
}

export const sampleCompany: Company = {
  name: "Example Consulting BV",
  number: enterpriseNumber(9_998_000),
  street: "Voorbeeldlaan 25",
  postcode: "2000",
  city: "Antwerpen",
  country: "BE",
};
