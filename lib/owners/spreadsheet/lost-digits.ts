import { and, eq, sql } from "drizzle-orm";
import { Refusal } from "@/lib/core/refusal";
import { spots } from "@/lib/listings/tables";
import type { Database } from "@/lib/platform/database";
import type { ListingChange } from "../save-listings";

const withoutZeros = (digits: string) => digits.replace(/^0+(?=\d)/, "");

/** A spreadsheet takes a code for a number, and saves `0614` as `614` or `614,00`, and a long one as `1,23E+11`. */
export function checkCodeSurvived({ before, after }: ListingChange): Refusal[] {
  const [old, code] = [before?.access_code, after.access_code];
  if (code === null || code === old) return [];
  const mangled =
    /^\d([.,]\d+)?E\+\d+$|^\d+[.,]00?$/.test(code) ||
    (/^\d+$/.test(code) && withoutZeros(old ?? "") === code);
  return mangled ? [new Refusal("invalid_input", "listing_code_as_number", { field: "access_code" })] : [];
}

/** Her references such as `007`, by what a spreadsheet makes of them. */
export async function findPaddedReferences(db: Database, ownerId: string): Promise<Map<string, string>> {
  const padded = await db
    .select({ reference: spots.reference })
    .from(spots)
    .where(and(eq(spots.ownerId, ownerId), sql`${spots.reference} ~ '^0[0-9]+$'`));
  return new Map(padded.map(({ reference }) => [withoutZeros(reference), reference]));
}

/** As a new spot, `7` would put garage `007` on sale a second time. */
export function checkReferenceSurvived(
  { before, after }: ListingChange,
  padded: Map<string, string>,
): Refusal[] {
  const stored = before ? undefined : padded.get(after.reference);
  if (!stored) return [];
  const params = { value: after.reference, stored };
  return [new Refusal("invalid_input", "listing_reference_as_number", { field: "reference", params })];
}
