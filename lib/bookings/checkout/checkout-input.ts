import { z } from "zod";
import { emailInput, languageInput, optional, phoneInput, text } from "@/lib/core/input";
import { fromDecimal } from "@/lib/core/money";
import { stayInput } from "@/lib/core/parse-stay";
import { filtersInput } from "@/lib/search/search-input";
import { plateInput } from "../plate";

/** Euros on the wire, cents inside. */
export const amountInput = z
  .union([z.string(), z.number()])
  .transform((amount) => fromDecimal(String(amount)) ?? Number.NaN)
  .refine(Number.isInteger);

export const orderInput = z.object({
  spot_id: text(32),
  email: emailInput.describe("Where the pass is mailed."),
  plate: plateInput.describe("The number plate, of any country."),
  phone: optional(phoneInput).describe("Given to the owner only if the driver cannot park."),
  language: optional(languageInput).describe("For the payment page, the pass and the mail."),
  expected_total: amountInput.describe('The total that the driver was shown, such as "12.50".'),
});

/** The body of `POST /api/v1/checkouts`. Its filters only choose what is offered if the spot falls through. */
export const checkoutInput = orderInput.extend(stayInput.shape).extend(filtersInput.shape);

export const checkoutSchema = z.object({
  token: z.string().describe("Reads the booking's status, and nothing else."),
  checkout_url: z.string().describe("The page on which a person sees the price and pays."),
  expires_at: z.string().describe("Until this instant the space is held."),
});

export type Checkout = z.output<typeof checkoutSchema>;
