// Apart from company.ts, so that a page can check a number without loading Zod.
import type { Company } from "./company";

/** Without spaces and marks, as numbers are compared. */
export const bare = (typed: string) =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** The ten digits of "BTW BE 0123.456.749", "0208:0123456749" or the old "123 456 749", if their check holds. */
export function readEnterpriseNumber(typed: string): string | undefined {
  const label = /^(0208(?=(BE)?\d{10}$)|9925(?=BE))?(BTW|TVA|MWST|VAT|KBO|BCE|ZDU)?(NR|NO|N)?(BE)?/;
  const digits = bare(typed).replace(label, "");
  const number = digits.padStart(10, "0");
  const holds = 97 - (Number(number.slice(0, 8)) % 97) === Number(number.slice(8));
  return digits.length >= 9 && /^[01]\d{9}$/.test(number) && holds ? number : undefined;
}

/** "BE 0123.456.749". A foreign number stays as it is. */
export function formatCompanyNumber({ number, country }: Pick<Company, "number" | "country">): string {
  return country === "BE" ? `BE ${number.replace(/^(\d{4})(\d{3})/, "$1.$2.")}` : number;
}

export function readCompanyNumber(typed: string, country: string): string | undefined {
  if (country === "BE") return readEnterpriseNumber(typed);
  return /^(?=.*\d)[A-Z\d]{4,20}$/.exec(bare(typed))?.[0];
}
