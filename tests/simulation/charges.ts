export const sum = (rows) => rows.reduce((total, { amount }) => total + amount, 0);

export function groupedBy(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    if (groups.has(key)) groups.get(key).push(row);
    else groups.set(key, [row]);
  }
  return (key) => groups.get(key) ?? [];
}

/** The money of each charge according to the sandbox alone, by the reference of its booking. */
export function chargesByBooking({ stripe }) {
  const [refunds, disputes] = [stripe.refunds, stripe.disputes].map((rows) =>
    groupedBy(rows, (row) => row.charge),
  );
  const taken = (id) => 0 - sum(disputes(id).flatMap((dispute) => dispute.balance_transactions));
  const transfers = groupedBy(stripe.transfers, (row) => row.source_transaction);
  const charges = stripe.charges.map(({ id, amount, created, metadata }) => ({
    id,
    created: new Date(created * 1000),
    offSession: metadata.collected === "off_session",
    amount,
    reference: metadata.booking,
    paymentId: metadata.payment_id,
    refunded: sum(refunds(id)),
    disputed: taken(id),
    transfers: transfers(id),
    kept: amount - sum(refunds(id)) - taken(id),
  }));
  return { charges, chargesOf: groupedBy(charges, (charge) => charge.reference) };
}
