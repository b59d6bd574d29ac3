import { eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { AppError } from "@/lib/core/app-error";
import { listingFields } from "@/lib/listings/listing";
import { eachListing } from "@/lib/listings/stored-listings";
import type { Platform } from "@/lib/platform/context";
import { type Dialect, writeTable } from "@/lib/platform/spreadsheet/write-table";
import { writeWorkbook } from "@/lib/platform/spreadsheet/write-workbook";
import { codeFields } from "./altered-cells";
import { cellsOf, type ListingCells } from "./listing-cells";
import { chosenOwner, type OwnerChoice } from "./spreadsheet-owner";

export type ListingFormat = Dialect | "xlsx";

/** A workbook is made in memory, where a CSV file is streamed. */
const maxWorkbookRows = 20_000;

/** An owner's spots in the import format, access codes included, as pieces to stream. */
export async function exportListings(
  { db }: Pick<Platform, "db">,
  input: OwnerChoice & { format?: ListingFormat },
): Promise<AsyncIterable<string> | Buffer[]> {
  const owner = chosenOwner(input);
  const [user] = await db
    .select({ id: users.id })
    .from(users)
    .where("id" in owner ? eq(users.id, owner.id) : eq(users.email, owner.email));
  if (!user) throw new AppError("not_found", "listing_owner");
  async function* rows(ownerId: string) {
    for await (const listing of eachListing(db, ownerId)) yield cellsOf(listing);
  }
  return writeListingFile(rows(user.id), input.format);
}

export async function writeListingFile(
  rows: AsyncIterable<ListingCells> | ListingCells[],
  format: ListingFormat = "plain",
): Promise<AsyncIterable<string> | Buffer[]> {
  if (format !== "xlsx") return writeTable(listingFields, rows, format);
  const all: ListingCells[] = [];
  for await (const row of rows) {
    if (all.push(row) > maxWorkbookRows)
      throw new AppError("too_large", "listing_workbook", { params: { max: maxWorkbookRows } });
  }
  return [await writeWorkbook(listingFields, all, codeFields)];
}
