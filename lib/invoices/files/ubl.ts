import xmlbuilder from "xmlbuilder";
import { type Cents, currency, toDecimal } from "@/lib/core/money";
import { vatPercentOf } from "@/lib/core/vat";
import type { Buyer, DocumentLine, DocumentRow } from "../tables";
import { enterpriseScheme, identifyParty, type PeppolAddress } from "./identify-party";
import { legalWording } from "./legal-wording";

const namespace = (name: string) => `urn:oasis:names:specification:ubl:schema:xsd:${name}-2`;

const money = (amount: Cents) => ({ "@currencyID": currency, "#text": toDecimal(amount) });

/** C62 is the code for "one", which fits days, hours and sums alike. */
const units = (quantity: number) => ({ "@unitCode": "C62", "#text": quantity });

const vatScheme = { "cac:TaxScheme": { "cbc:ID": "VAT" } };

/** Peppol BIS Billing 3. UBL fixes the order of elements, and one that is undefined here is left out. */
export function writeUbl({ kind, number, issuedOn, total, vat, content }: DocumentRow): string {
  const { seller, buyer, period, corrects, exemption } = content;
  const isInvoice = kind === "invoice";
  const root = isInvoice ? "Invoice" : "CreditNote";
  const base = money(total - vat);
  const category = { "cbc:ID": exemption ? "E" : "S", "cbc:Percent": vatPercentOf(seller.status) };
  // Peppol allows one note.
  const note = { "cbc:Note": [content.about, ...legalWording(content), ...content.notes].join("\n") };
  const taxPoint = { "cbc:TaxPointDate": content.paidOn };
  const issuerAddress = { scheme: enterpriseScheme, id: seller.number };

  const body = {
    "@xmlns": namespace(root),
    "@xmlns:cac": namespace("CommonAggregateComponents"),
    "@xmlns:cbc": namespace("CommonBasicComponents"),
    "cbc:CustomizationID": "urn:cen.eu:en16931:2017#compliant#urn:fdc:peppol.eu:2017:poacc:billing:3.0",
    "cbc:ProfileID": "urn:fdc:peppol.eu:2017:poacc:billing:01:1.0",
    "cbc:ID": number,
    "cbc:IssueDate": issuedOn,
    ...(isInvoice
      ? { "cbc:InvoiceTypeCode": 380, ...note, ...taxPoint }
      : { ...taxPoint, "cbc:CreditNoteTypeCode": 381, ...note }),
    "cbc:DocumentCurrencyCode": currency,
    "cbc:BuyerReference": content.reference,
    "cac:InvoicePeriod": { "cbc:StartDate": period.from, "cbc:EndDate": period.to },
    "cac:BillingReference": corrects && {
      "cac:InvoiceDocumentReference": { "cbc:ID": corrects.number, "cbc:IssueDate": corrects.issuedOn },
    },
    "cac:AccountingSupplierParty": party(seller, issuerAddress),
    // The rules demand an address even of a buyer who has none. Her document never travels by Peppol, and the
    // issuer's own address is the one that could not deliver it to a stranger if it did.
    "cac:AccountingCustomerParty": party(buyer, identifyParty(buyer).address ?? issuerAddress),
    "cac:TaxTotal": {
      "cbc:TaxAmount": money(vat),
      "cac:TaxSubtotal": {
        "cbc:TaxableAmount": base,
        "cbc:TaxAmount": money(vat),
        "cac:TaxCategory": { ...category, "cbc:TaxExemptionReason": exemption, ...vatScheme },
      },
    },
    "cac:LegalMonetaryTotal": {
      "cbc:LineExtensionAmount": base,
      "cbc:TaxExclusiveAmount": base,
      "cbc:TaxInclusiveAmount": money(total),
      // A document only records money that is settled through Oprit, so nobody may pay it again.
      "cbc:PrepaidAmount": money(total),
      "cbc:PayableAmount": money(0),
    },
    [`cac:${root}Line`]: content.lines.map((line, index) => ({
      "cbc:ID": index + 1,
      // No price may be below zero, so what is taken off has its sign in the quantity.
      [isInvoice ? "cbc:InvoicedQuantity" : "cbc:CreditedQuantity"]: units(
        line.amount < line.vat ? -line.quantity : line.quantity,
      ),
      "cbc:LineExtensionAmount": money(line.amount - line.vat),
      "cac:Item": {
        "cbc:Description": line.detail,
        "cbc:Name": line.name,
        "cac:ClassifiedTaxCategory": { ...category, ...vatScheme },
      },
      "cac:Price": price(line),
    })),
  };
  return xmlbuilder
    .create({ [root]: body }, { version: "1.0", encoding: "UTF-8", invalidCharReplacement: "\uFFFD" })
    .end({ pretty: true });
}

function party(who: Buyer, address: PeppolAddress) {
  const { name, number, street, postcode, city, country } = who;
  const { vatNumber } = identifyParty(who);
  return {
    "cac:Party": {
      "cbc:EndpointID": { "@schemeID": address.scheme, "#text": address.id },
      "cac:PostalAddress": {
        "cbc:StreetName": street,
        "cbc:CityName": city,
        "cbc:PostalZone": postcode,
        "cac:Country": { "cbc:IdentificationCode": country },
      },
      "cac:PartyTaxScheme": vatNumber && { "cbc:CompanyID": vatNumber, ...vatScheme },
      "cac:PartyLegalEntity": {
        "cbc:RegistrationName": name,
        "cbc:CompanyID":
          country === "BE" && number ? { "@schemeID": enterpriseScheme, "#text": number } : number,
      },
    },
  };
}

/** Where one unit is no whole number of cents, the price is that of all units together, so nothing is rounded. */
function price({ amount, vat, quantity }: DocumentLine) {
  const net = Math.abs(amount - vat);
  return net % quantity === 0
    ? { "cbc:PriceAmount": money(net / quantity) }
    : { "cbc:PriceAmount": money(net), "cbc:BaseQuantity": units(quantity) };
}
