import { eq } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { addressChanges, needsNewPin } from "@/lib/listings/address-changes";
import { spots } from "@/lib/listings/tables";
import type { Database } from "@/lib/platform/database";
import { looksLikeDate, risksConversion } from "@/lib/platform/spreadsheet/converted-text";
import type { ListingChange } from "../save-listings";

/** The text that a spreadsheet takes for a number or a date. */
export const codeFields = ["reference", "house_number", "access_code"] as const;
export type CodeField = (typeof codeFields)[number];

const withoutZeros = (text: string) => text.replace(/^0+(?=\d+$)/, "");

/** Refuses what a spreadsheet made of a code or number, unless it is stored so or she marked it as text. */
export function checkCodesSurvived({ before, after }: ListingChange, guarded: CodeField[]): AppError[] {
  return codeFields.flatMap((field) => {
    const [old, value] = [before?.[field] ?? "", after[field]];
    if (value === null || value === old || guarded.includes(field)) return [];
    const details = { field };
    if (becameDate(old, value)) return new AppError("invalid_input", "listing_as_date", details);
    return becameNumber(field, old, value) ? new AppError("invalid_input", "listing_as_number", details) : [];
  });
}

/** `12/1` comes back as `12/jan`, as `12/01/27`, or as the count of days by which a spreadsheet knows that date. */
function becameDate(old: string, value: string): boolean {
  return (
    looksLikeDate(value) || (/^\d\d?[-/.]\d\d?$/.test(old) && /^(4\d{4}|\d\d?([-/.]\d\d?){2})$/.test(value))
  );
}

/** `0614` comes back as `614` or `614,00`, `12.50` as `12,5`, and a long number as `1,23E+11`. */
function becameNumber(field: CodeField, old: string, value: string): boolean {
  if (/^\d([.,]\d+)?E\+\d+$/.test(value)) return true;
  if (field !== "access_code") return false;
  const numberOf = (text: string) => Number(text.replace(",", "."));
  return (
    /^\d+[.,]00?$/.test(value) ||
    (old.length < 16 && risksConversion(old) && numberOf(old) === numberOf(value))
  );
}

/** As a new spot, `box-01` would put garage `BOX-01` on sale a second time, and `7` garage `007`. */
export async function referenceChecker(db: Database, ownerId: string) {
  const keyOf = (reference: string) => withoutZeros(reference).toLowerCase();
  const stored = await db
    .select({ reference: spots.reference })
    .from(spots)
    .where(eq(spots.ownerId, ownerId));
  const known = new Map<string, { reference: string; row?: number }>(
    stored.map((spot) => [keyOf(spot.reference), spot]),
  );
  return ({ before, after: { reference } }: ListingChange, row: number): AppError[] => {
    if (before) return [];
    const twin = known.get(keyOf(reference));
    if (!twin) {
      known.set(keyOf(reference), { reference, row });
      return [];
    }
    const params = { value: reference, stored: twin.reference, firstRow: String(twin.row) };
    const reason = twin.row ? "listing_duplicate" : "listing_reference_alike";
    return [new AppError("invalid_input", reason, { field: "reference", params })];
  };
}

export type PinWarning = "pin_guessed" | "pin_left";

const keepsPin = ({ fields }: ListingChange) => !fields.includes("latitude") && !fields.includes("longitude");

/** Another postcode and another town are no slip of the pen: the old pin would send drivers astray. */
export function checkPinFollowed(change: ListingChange): AppError[] {
  const parts = change.before && keepsPin(change) ? addressChanges(change.before, change.after) : [];
  if (!parts.includes("postcode") || !parts.includes("city")) return [];
  return [new AppError("invalid_input", "listing_coordinates_left", { field: "latitude" })];
}

/** A file cannot say that the old pin is right for a corrected address, as the form can. */
export function pinWarnings(change: ListingChange, isGuessed: boolean): PinWarning[] {
  if (isGuessed) return ["pin_guessed"];
  return change.before && keepsPin(change) && needsNewPin(change.before, change.after) ? ["pin_left"] : [];
}
