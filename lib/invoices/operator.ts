import { readEnterpriseNumber, type Seller } from "@/lib/core/company";
import type { Settings } from "@/lib/platform/settings";

/** The operator as her invoices name her, if the settings say enough: "Wetstraat 1, 1000 Brussel" and a number. */
export function operatorAsSeller(settings: Partial<Settings>): Seller | undefined {
  const { OPERATOR_NAME: name, OPERATOR_ADDRESS = "", OPERATOR_COMPANY_NUMBER = "" } = settings;
  const number = readEnterpriseNumber(OPERATOR_COMPANY_NUMBER);
  const [, street, postcode, city] =
    /^(.+?)[,\s]+(?:BE?-)?([1-9]\d{3})\s+([^,\d]+)(?:,[^\d]*)?$/.exec(OPERATOR_ADDRESS.trim()) ?? [];
  if (!name || !number || !street || !postcode || !city) return undefined;
  return { status: "vat", name, number, street, postcode, city: city.trim(), country: "BE" };
}
