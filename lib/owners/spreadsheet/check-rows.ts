import { Refusal } from "@/lib/core/refusal";
import { checkListing } from "@/lib/listings/check-listing";
import { choiceKey } from "@/lib/listings/field-types";
import { listingFields, requiredFields } from "@/lib/listings/listing";
import type { Table } from "@/lib/platform/spreadsheet/read-table";
import { messages } from "@/lib/platform/translator";
import type { ListingUpdate } from "../save-listings";

export interface CheckedRow {
  row: number;
  /** Absent if the row has problems. */
  listing?: ListingUpdate;
  problems: Refusal[];
}

/** An owner may write a type or feature as the website names it in her language. */
const keyOfLabel = new Map(
  Object.values(messages)
    .flatMap(({ spotTypes, spotFeatures }) => Object.entries({ ...spotTypes, ...spotFeatures }))
    .map(([key, label]) => [choiceKey(label), key]),
);

const withKeys = (cell: string) =>
  cell.replace(/[^,;|/\n]+/g, (label) => keyOfLabel.get(choiceKey(label)) ?? label);

export function checkHeader(columns: string[]): Refusal[] {
  const refuse = (
    reason: "listing_no_header" | "listing_columns_missing" | "listing_columns_twice",
    names: string[],
  ) =>
    names.length > 0 ? [new Refusal("invalid_input", reason, { params: { columns: names.join(", ") } })] : [];
  if (columns.length === 0) return refuse("listing_no_header", requiredFields);
  const missing = requiredFields.filter((field) => !columns.includes(field));
  const twice = listingFields.filter((field) => columns.indexOf(field) !== columns.lastIndexOf(field));
  return [...refuse("listing_columns_missing", missing), ...refuse("listing_columns_twice", twice)];
}

export async function* checkRows({ columns, rows }: Table): AsyncGenerator<CheckedRow> {
  const fields = listingFields.filter((field) => columns.includes(field));
  const rowOfReference = new Map<string, number>();
  for await (const { number: row, cell, overflows } of rows) {
    if (overflows) {
      yield { row, problems: [new Refusal("invalid_input", "listing_overflow")] };
      continue;
    }
    const cells = fields.map((field) => [
      field,
      field === "type" || field === "features" ? withKeys(cell(field)) : cell(field),
    ]);
    if (!cell("street") && !cell("city")) {
      yield { row, problems: [new Refusal("invalid_input", "listing_not_a_spot")] };
      continue;
    }
    const { values, problems } = checkListing(Object.fromEntries(cells));
    const { reference } = values;
    const firstRow = reference && rowOfReference.get(reference);
    if (firstRow) {
      const params = { value: reference, firstRow: String(firstRow) };
      problems.unshift(new Refusal("invalid_input", "listing_duplicate", { field: "reference", params }));
    } else if (reference) rowOfReference.set(reference, row);
    yield {
      row,
      problems,
      listing: reference && problems.length === 0 ? { ...values, reference } : undefined,
    };
  }
}
