import type { Cents } from "@/lib/core/money";
import { priceStay } from "@/lib/core/price-stay";
import { partsOf, periodOf, type Stay } from "@/lib/core/stay";
import type { Store } from "@/lib/platform/context";
import { minimumCharge } from "@/lib/stripe/checkout-sessions";
import { updateBooking } from "../find-booking";
import { queueChangeMails } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";

/** The longer stay at the booking's own rates, less what was paid. Too little to charge is nothing. */
export function extensionPrice(booking: BookingRow, stay: Stay): Cents {
  const difference = priceStay(booking.rates, partsOf(stay)).total - booking.total;
  return difference < minimumCharge ? 0 : difference;
}

/** The space for the longer stay must be taken already. */
export async function applyExtension(
  store: Store,
  booking: BookingRow,
  stay: Stay,
  paid: Cents,
): Promise<void> {
  const endsAt = periodOf(stay).end;
  await updateBooking(store.db, booking, { stay, endsAt, total: booking.total + paid });
  await recordEvent(store, booking.id, "extended", {
    from: booking.endsAt.toISOString(),
    to: endsAt.toISOString(),
    amount: paid,
  });
  await queueChangeMails(store, { bookingId: booking.id, changed: "stay", amount: paid });
}
