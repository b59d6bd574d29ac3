import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import type { Seller } from "@/lib/core/company";
import { optional } from "@/lib/core/input";
import type { Database } from "@/lib/platform/database";
import { findProfile, isBusiness, sellerOf } from "./profile";

/** All that anyone may know of an owner's tax details. */
export const lettingSchema = z.object({
  let_by: z.enum(["private", "business"]).nullable().describe("Null until the owner has said."),
  invoice: z
    .enum(["with_vat", "without_vat", "none"])
    .describe(
      "What a company gets: an invoice with the VAT that is inside the price, one without VAT, or only a receipt.",
    ),
});

export type Letting = z.output<typeof lettingSchema>;
export type Invoicing = Letting["invoice"];

export async function readLetting(db: Database, ownerId: string): Promise<Letting> {
  const profile = await findProfile(db, ownerId);
  return {
    let_by: isBusiness(profile?.status) ? "business" : (profile?.status ?? null),
    invoice: invoicingBy(sellerOf(profile)),
  };
}

export function invoicingBy(seller: Seller | null | undefined): Invoicing {
  if (!seller) return "none";
  return seller.status === "vat" ? "with_vat" : "without_vat";
}

export const expectedInvoiceInput = optional(lettingSchema.shape.invoice).describe(
  "The spot's `invoice` that the driver was shown. If the owner no longer gives that one, nothing is held.",
);

/** To be told that there is no invoice is no promise, so an owner who starts to give them stops nobody. */
export const givesPromised = (seller: Seller | null | undefined, promised: Invoicing = "none") =>
  promised === "none" || promised === invoicingBy(seller);

/** What a company can deduct is part of the price that she saw. */
export function requirePromisedInvoice(seller: Seller | null | undefined, promised?: Invoicing): void {
  if (!givesPromised(seller, promised))
    throw new AppError("price_changed", `invoice_${invoicingBy(seller)}`, { field: "expected_invoice" });
}
