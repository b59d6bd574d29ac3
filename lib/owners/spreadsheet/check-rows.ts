import { AppError } from "@/lib/core/app-error";
import { choiceKey } from "@/lib/listings/field-types";
import { checkListing, type ListingField, listingFields, requiredFields } from "@/lib/listings/listing";
import { looksLikeDatePrice } from "@/lib/listings/typed-date-prices";
import { givingWay } from "@/lib/platform/giving-way";
import { isFormulaError, speaksOfTotals } from "@/lib/platform/spreadsheet/converted-text";
import type { Table, TableRow } from "@/lib/platform/spreadsheet/read-table";
import { messages } from "@/lib/platform/translator";
import type { ListingAddress } from "../find-pin";
import type { ListingUpdate } from "../save-listings";
import { type CodeField, codeFields } from "./check-changes";

const pinColumns: ListingField[] = ["latitude", "longitude"];

export const requiredColumns = requiredFields.filter((field) => !pinColumns.includes(field));

export const hasNoPin = ({ cell }: TableRow) => !pinColumns.some(cell);

/** Without `house_number` if the file has no such column. */
export type RowAddress = Pick<ListingUpdate, "reference" | "house_number"> &
  Omit<ListingAddress, "house_number">;

interface CheckedRow {
  row: number;
  /** Absent if the row has problems. */
  listing?: ListingUpdate;
  /** Of a row without coordinates, whatever else is wrong in it. */
  address?: RowAddress;
  problems: AppError[];
  guarded?: CodeField[];
  /** It holds totals or a note, and no spot. */
  skipped?: true;
}

/** An owner may write a type or feature as the website names it in her language. */
const keyOfLabel = new Map(
  Object.values(messages)
    .flatMap(({ spotTypes, spotFeatures }) => Object.entries({ ...spotTypes, ...spotFeatures }))
    .map(([key, label]) => [choiceKey(label), key]),
);

const withKeys = (cell: string) =>
  cell.replace(/[^,;|/\n]+/g, (label) => keyOfLabel.get(choiceKey(label)) ?? label);

/** Totals or a note. A row that may be a spot without its address is not: she should hear of that. */
function isAside(cells: Partial<Record<ListingField, string>>): boolean {
  const { reference, name, street, city } = cells;
  if (street && city) return false;
  const texts = [reference, name, street, city].filter((text) => /[\p{L}\d]/u.test(text ?? ""));
  const isNote = Object.values(cells).filter(Boolean).length <= 1;
  return isNote || texts.length === 0 || (texts.length <= 2 && speaksOfTotals(texts.join(" ")));
}

export function checkHeader(columns: string[]): AppError[] {
  const refuse = (
    reason: "listing_no_header" | "listing_columns_missing" | "listing_columns_twice",
    names: string[],
  ) =>
    names.length > 0
      ? [new AppError("invalid_input", reason, { params: { columns: names.join(", ") } })]
      : [];
  if (columns.length === 0) return refuse("listing_no_header", requiredColumns);
  const hasPins = pinColumns.some((field) => columns.includes(field));
  const missing = (hasPins ? requiredFields : requiredColumns).filter((field) => !columns.includes(field));
  const twice = listingFields.filter((field) => columns.indexOf(field) !== columns.lastIndexOf(field));
  return [...refuse("listing_columns_missing", missing), ...refuse("listing_columns_twice", twice)];
}

export async function* checkRows({ columns, rows }: Table): AsyncGenerator<CheckedRow> {
  const fields = listingFields.filter((field) => columns.includes(field));
  const afterDatePrices = columns[columns.indexOf("date_prices") + 1];
  const rowOfReference = new Map<string, number>();
  for await (const { number: row, cell, isGuarded, overflows } of givingWay(rows)) {
    const cells = Object.fromEntries(
      fields.map((field) => [
        field,
        field === "type" || field === "features" ? withKeys(cell(field)) : cell(field),
      ]),
    );
    if (isAside(cells)) {
      yield { row, problems: [], skipped: true };
      continue;
    }
    if (cells.date_prices && afterDatePrices !== undefined && looksLikeDatePrice(cell(afterDatePrices))) {
      yield {
        row,
        problems: [new AppError("invalid_input", "listing_dates_split", { field: "date_prices" })],
      };
      continue;
    }
    if (overflows || (!cells.street && !cells.city)) {
      yield {
        row,
        problems: [new AppError("invalid_input", overflows ? "listing_overflow" : "listing_not_a_spot")],
      };
      continue;
    }
    const failed = fields.filter((field) => isFormulaError(cell(field)));
    const noPin = pinColumns.filter((field) => !cell(field));
    for (const field of [...failed, ...noPin]) delete cells[field];
    const { values, problems } = checkListing(cells);
    if (noPin.length === 1)
      problems.push(new AppError("invalid_input", "listing_one_coordinate", { field: noPin[0] }));
    for (const field of failed)
      problems.push(
        new AppError("invalid_input", "listing_formula", { field, params: { value: cell(field) } }),
      );
    const { reference, street, house_number, postcode, city } = values;
    const firstRow = reference && rowOfReference.get(reference);
    if (firstRow) {
      const params = { value: reference, firstRow: String(firstRow) };
      problems.unshift(new AppError("invalid_input", "listing_duplicate", { field: "reference", params }));
    } else if (reference) rowOfReference.set(reference, row);
    yield {
      row,
      problems,
      address:
        noPin.length === 2 && reference && street && postcode && city
          ? { reference, street, house_number, postcode, city }
          : undefined,
      guarded: codeFields.filter(isGuarded),
      listing: reference && problems.length === 0 ? { ...values, reference } : undefined,
    };
  }
}
