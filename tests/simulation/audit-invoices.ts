// What an accountant would check, from the documents' rows and the sandbox.
import { chargesByBooking, groupedBy, sum } from "./charges";

const net = (documents, part) =>
  documents.reduce((total, each) => total + (each.kind === "invoice" ? each[part] : -each[part]), 0);

const vatOf = (total, { status }) => (status === "vat" ? total - Math.round(total / 1.21) : 0);

export function* everySeriesWhole({ documents }) {
  const seriesOf = ({ issuer, year }) => `${issuer} in ${year}`;
  const inSeries = groupedBy(documents, seriesOf);
  for (const name of new Set(documents.map(seriesOf))) {
    const series = inSeries(name);
    const numbers = series.map(({ number }) => Number(number.split("-").at(-1)));
    if (numbers.some((number, index) => number !== index + 1)) yield `The series of ${name} runs ${numbers}`;
    if (series.some(({ issued_on }, index) => issued_on < series[index - 1]?.issued_on))
      yield `The series of ${name} goes back in time`;
  }
}

export function* invoicesEqualPayments(records) {
  const { documents, bookings, orders, payments, refunds } = records;
  const chargeOf = groupedBy(chargesByBooking(records).charges, (charge) => charge.paymentId);
  const documentsOf = groupedBy(documents, (document) => document.payment_id);
  const refundsOf = groupedBy(refunds, (refund) => refund.payment_id);
  const [bookingOf, orderOf] = [bookings, orders].map((rows) => new Map(rows.map((row) => [row.id, row])));
  for (const { id, booking_id, order_id, status } of payments) {
    const { reference, company } = bookingOf.get(booking_id) ?? {};
    const { seller } = orderOf.get(order_id);
    const issued = documentsOf(id);
    const isInvoiced = Boolean(status === "paid" && company && seller);
    if (isInvoiced !== issued.length > 0) yield `${reference} has ${issued.length} documents for a payment`;
    if (!isInvoiced) continue;
    // A refund that failed is still hers.
    const owed = sum(refundsOf(id).filter((refund) => refund.status === "failed"));
    const paid = Math.max(0, (chargeOf(id)[0]?.kept ?? 0) - owed);
    const [total, vat] = [net(issued, "total"), net(issued, "vat")];
    if (total !== paid || vat !== vatOf(paid, seller))
      yield `${reference} is billed ${total} with ${vat} of VAT, for ${paid} paid`;
  }
  for (const { number, total, vat, content } of documents)
    if (sum(content.lines) !== total || content.lines.reduce((all, line) => all + line.vat, 0) !== vat)
      yield `${number} is not the sum of its lines`;
}

export function* commissionInvoiced({ documents, commission, lines }) {
  const monthly = documents.filter(({ month }) => month);
  const issuedFor = groupedBy(monthly, ({ owner_id, month }) => `${owner_id} ${month}`);
  for (const { owner_id, month, amount } of commission) {
    const issued = issuedFor(`${owner_id} ${month}`);
    if (net(issued, "total") !== amount || issued.length > 1)
      yield `Owner ${owner_id} is billed ${net(issued, "total")} for ${month}, and paid ${amount}`;
  }
  const due = 0 - sum(lines.filter(({ account }) => account === "vat_due"));
  if (due !== net(monthly, "vat"))
    yield `The ledger owes ${due} of VAT, and the invoices ${net(monthly, "vat")}`;
}

export function* everyDocumentDelivered({ documents, peppol, mails }) {
  const sent = groupedBy(peppol, ({ sender, number }) => `${sender.split(":").at(-1)} ${number}`);
  const attached = new Set(mails.flatMap(({ attachments }) => attachments.map(({ filename }) => filename)));
  for (const { issuer, number, content } of documents) {
    const times = sent(`${issuer} ${number}`).length;
    if (times !== (content.buyer.country === "BE" && content.buyer.number ? 1 : 0))
      yield `${number} of ${issuer} went by Peppol ${times} times`;
    if (!attached.has(`${number}-${issuer}.pdf`)) yield `${number} of ${issuer} was never mailed`;
  }
}
