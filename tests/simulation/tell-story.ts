/** All that was stored about the bookings that a breach names, since a run takes long and drops its database. */
export function tellStories(breach, records) {
  const named = records.bookings.filter(({ reference }) => breach.includes(reference));
  return named.map((booking) => {
    const ofBooking = (rows) => rows.filter(({ booking_id }) => booking_id === booking.id);
    const charges = records.stripe.charges.filter(({ metadata }) => metadata.booking === booking.reference);
    const ofCharges = (rows) => rows.filter(({ charge }) => charges.some(({ id }) => id === charge));
    const ours = Object.entries(records)
      .filter(([, rows]) => Array.isArray(rows))
      .map(([table, rows]) => [table, ofBooking(rows)]);
    const { refunds, disputes } = records.stripe;
    const stripe = { charges, refunds: ofCharges(refunds), disputes: ofCharges(disputes) };
    return { breach, booking, ...Object.fromEntries(ours), stripe };
  });
}
