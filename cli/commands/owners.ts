import type { Command } from "commander";
import { AppError, isAppError, type Reason } from "@/lib/core/app-error";
import { setTaxDetails } from "@/lib/owners/tax/set-tax-details";
import { OperatorError } from "@/lib/platform/operator-error";
import { actor, type GlobalOptions, withContext } from "../with-context";

/** By the use case's names: the value's placeholder, and what it is. */
const flags = {
  name: ["name", "her full name, or her firm's; also the name on invoices"],
  phone: ["number", "Belgian, or with its country code"],
  tax_status: [
    "status",
    "private, small or vat; for a business you vouch that Oprit may invoice in her name",
  ],
  legal_form: ["form", "person or company; by default a business without a birth date is a company"],
  first_name: ["name", "where --name would be split wrongly"],
  last_name: ["name", "where --name would be split wrongly"],
  company_name: ["name", "where a company's legal name is not --name"],
  enterprise_number: ["number", "of a business"],
  birth_date: ["date", "of a person, as YYYY-MM-DD"],
  tax_number: ["number", "of a person: her national register number, BIS number or foreign tax number"],
  tax_country: ["code", "of that number; BE at first"],
  street: ["street", "with the house number"],
  postcode: ["postcode", "four digits in Belgium"],
  city: ["city", "her town or municipality"],
  country: ["code", "of her address; BE at first, and always for a business"],
  iban: ["iban", 'the account that she is paid on; "" removes it'],
} as const;

const flagOf = (field: string) => `--${field.replaceAll("_", "-")}`;

export function addOwnersCommand(program: Command): void {
  const set = program
    .command("owners")
    .description("keep owners' details")
    .command("set")
    .description("set an owner's details, creating her if new; what is left out stays")
    .argument("<email>");
  for (const [field, [value, help]] of Object.entries(flags)) set.option(`${flagOf(field)} <${value}>`, help);

  set.action((email: string, options: GlobalOptions) => {
    const given = set.options.flatMap((option) => {
      const value: unknown = set.getOptionValue(option.attributeName());
      return value === undefined ? [] : [[option.name().replaceAll("-", "_"), value]];
    });
    if (given.length === 0)
      throw new OperatorError("Give at least one detail, such as --name or --tax-status.");
    return withContext(options, async (context) => {
      const details = { ...Object.fromEntries(given), actor, owner: email };
      const now = await setTaxDetails(context, details).catch(refuseByFlag);
      console.log(`${email}: ${now.name || "no name yet"}, ${now.phone ?? "no phone yet"}`);
      console.log(describeTax(now).join("\n"));
    });
  });
}

/** The use case names a detail as a form does, and she typed a flag. */
function refuseByFlag(error: unknown): never {
  if (!isAppError(error)) throw error;
  const { code, reason, details } = error;
  if (!details.field || !(details.field in flags)) throw error;
  const params = { ...details.params, field: flagOf(details.field) };
  throw new AppError(code, reason as Reason<typeof code>, { ...details, params });
}

const flagsFor: Record<string, string> = { status: "--tax-status", address: "--street, --postcode, --city" };

/** It names no tax number and no birth date, because terminals and logs keep what they are shown. */
function describeTax(now: Awaited<ReturnType<typeof setTaxDetails>>): string[] {
  const { status, legalForm, legalName, missing, unused, givesInvoices, isHeld, isReleased } = now;
  const kind = status === "private" ? "private person" : legalForm;
  return [
    status && `Tax status: ${status}, as a ${legalForm}${legalName ? ` named ${legalName}` : ""}.`,
    unused.length > 0 && `Not stored, because a ${kind} has none: ${unused.map(flagOf).join(", ")}.`,
    missing.length > 0
      ? `Still missing: ${missing.map((detail) => flagsFor[detail] ?? flagOf(detail)).join(", ")}.`
      : "Her tax details are complete.",
    givesInvoices
      ? `Her spots give invoices, ${status === "vat" ? "with VAT" : "exempt from VAT"}.`
      : "Her spots give no invoices.",
    isHeld && "Her payouts are held until nothing is missing.",
    isReleased && "Her payouts are no longer held.",
  ].filter((line) => typeof line === "string");
}
