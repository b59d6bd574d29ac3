import type { Day } from "./brussels-time";

const withoutMarks = (typed: string) =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{P}\p{Cf}]/gu, "");

const remainderBy97 = (digits: string) => Number(BigInt(digits) % 97n);

/** What a national register number says of a birth. A part that the register did not know is 0. */
function birthIn(number: string) {
  if (!/^\d{11}$/.test(number)) return undefined;
  const part = (start: number) => Number(number.slice(start, start + 2));
  // From 2000 on, the check is taken over the digits with a 2 before them.
  const century = ["", "2"].findIndex((lead) => 97 - remainderBy97(lead + number.slice(0, 9)) === part(9));
  // A BIS number, of someone who is not in the register, adds 20 or 40 to the month.
  const month = part(2) % 20;
  if (century < 0 || part(2) >= 60 || month > 12 || (month > 0 && part(4) > 31)) return undefined;
  const year = month === 0 && part(0) === 0 ? 0 : 1900 + century * 100 + part(0);
  return { year, month, day: month === 0 ? 0 : part(4) };
}

export type TaxNumberFault = "national_number" | "foreign_tax_number" | "other_birth_date";

/** A person's tax number without its marks. In Belgium that is her national register number or BIS number. */
export function checkTaxNumber(
  typed: string,
  { country, birthDate }: { country: string; birthDate?: Day | null },
): { number: string; fault?: undefined } | { number?: undefined; fault: TaxNumberFault } {
  const number = withoutMarks(typed);
  if (country !== "BE")
    return /^(?=.*\d)[A-Z\d+]{5,25}$/.test(number) ? { number } : { fault: "foreign_tax_number" };
  const birth = birthIn(number);
  if (!birth) return { fault: "national_number" };
  const said = birthDate?.split("-").map(Number);
  const agrees = [birth.year, birth.month, birth.day].every(
    (part, at) => !said || !part || part === said[at],
  );
  return agrees ? { number } : { fault: "other_birth_date" };
}

/** "85.07.30-033.28", as on the identity card. */
export const formatTaxNumber = (number: string, country: string) =>
  country === "BE" ? number.replace(/^(\d\d)(\d\d)(\d\d)(\d{3})/, "$1.$2.$3-$4.") : number;

/** An account number without spaces, if its check holds. */
export function readIban(typed: string): string | undefined {
  const iban = withoutMarks(typed).replace(/^IBAN/, "");
  if (!/^(BE\d{14}|(?!BE)[A-Z]{2}\d\d[A-Z\d]{11,30})$/.test(iban)) return undefined;
  const digits = (iban.slice(4) + iban.slice(0, 4)).replace(/[A-Z]/g, (letter) =>
    String(Number.parseInt(letter, 36)),
  );
  return remainderBy97(digits) === 1 ? iban : undefined;
}

export const formatIban = (iban: string) => iban.replace(/.{4}(?=.)/g, "$& ");
