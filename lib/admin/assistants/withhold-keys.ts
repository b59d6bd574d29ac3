import { inArray, or } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { spotSecrets } from "@/lib/listings/tables";
import type { StaffContext } from "../context";

const withheld = "(withheld)";

/** A link to a pass or back from Stripe, and the key in it by itself. */
const bookingKeys = /\S*\/(?:bookings\/|checkout\/return)\S+|(?<![\w-])[\w-]{32}(?![\w-])/g;

export const withoutPasses = (text: string) => text.replace(bookingKeys, withheld);

/**
 * A driver who cannot park tends to write down the code that she tried, or to paste her pass. Gives a
 * function that takes passes, and the present codes of these bookings and spots, out of a text.
 */
export async function keyWithholder(
  { db }: StaffContext,
  { references = [], spotIds = [] }: { references?: string[]; spotIds?: string[] },
): Promise<(text: string) => string> {
  const booked = db
    .select({ id: bookings.spotId })
    .from(bookings)
    .where(inArray(bookings.reference, references));
  const rows = await db
    .select({ code: spotSecrets.accessCode })
    .from(spotSecrets)
    .where(or(inArray(spotSecrets.spotId, spotIds), inArray(spotSecrets.spotId, booked)));
  const patterns = rows.flatMap(({ code }) => partsOf(code ?? "")).map(anySpelling);
  return (text) => patterns.reduce((rest, pattern) => rest.replace(pattern, withheld), withoutPasses(text));
}

/** Of "gate 4821#, box 77A" the whole, and also "4821" and "77A". */
function partsOf(code: string): string[] {
  const words = code.match(/[\p{L}\p{N}]+/gu) ?? [];
  const numbers = words.filter((word) => word.length > 2 && /\d/.test(word));
  return [words.join(""), ...numbers].filter(Boolean);
}

const anySpelling = (part: string) => new RegExp([...part].join("[^\\p{L}\\p{N}]{0,3}"), "giu");
