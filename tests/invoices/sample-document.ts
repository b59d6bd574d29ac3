import { spreadVat } from "@/lib/core/vat";
import { translator } from "@/lib/platform/translator";
import { company } from "../support/invoices";

/** A document as `issueDocument` stores it, for what needs no database. Lines are `[quantity, amount, detail]`. */
export function sampleDocument({ kind = "invoice", status = "vat", lines = [[3, 3600]], ...content } = {}) {
  const { language = "nl", legalLanguage = "nl" } = content;
  const [t, legal] = [language, legalLanguage].map(translator);
  const amounts = lines.map(([, amount]) => amount);
  const vats = spreadVat(amounts, status === "vat" ? 21 : 0);
  const sum = (parts) => parts.reduce((total, part) => total + part, 0);
  const seller = { ...company, status, name: "Example Parking BV", number: "0999999922" };
  const isCredit = kind === "credit_note";
  return {
    ...{ kind, issuer: seller.number, number: "OP2027-00042", issuedOn: "2027-04-20" },
    total: sum(amounts),
    vat: sum(vats),
    content: {
      ...{ seller, buyer: company, language, legalLanguage, reference: "K7M2-9QXD", paidOn: "2027-04-20" },
      about: t("documents.orders.stay", { place: "Kerkstraat 12, 9000 Gent" }),
      period: { from: "2027-04-22", to: "2027-04-24" },
      corrects: isCredit ? { number: "OP2027-00041", issuedOn: "2027-04-19" } : undefined,
      lines: lines.map(([quantity, amount, detail], index) => ({
        name: t(`documents.lines.${amount < 0 ? "paid_before" : "day"}`),
        ...{ detail, quantity, amount, vat: vats[index] },
      })),
      exemption: status === "small" ? legal("documents.exemption") : undefined,
      vatReturn: isCredit && status === "vat" ? legal("documents.vatReturn") : undefined,
      notes: [
        t(`documents.causes.${isCredit ? "cancelled" : "charge"}`),
        t("documents.agent", { operator: "Example BV", seller: seller.name }),
      ],
      ...content,
    },
  };
}

export const hostileNames = [
  `<b>Smith & "Sons"</b> ]]> &amp; <!-- 'x' {name}`,
  "(Office) \\ /Name) Tj ET %%EOF",
  "Παράδειγμα Συμβούλων Α.Ε.",
  "ООО «Пример и партнёры»",
  "Żółć Przykład Spółka z o.o.",
  "Örnek İnşaat Şirketi ığ",
  "Công ty Ví dụ Việt",
  "شركة المثال للاستشارات",
  "חברת דוגמה",
  "北京示例咨询有限公司",
  "臺灣範例 株式会社サンプル",
  "บริษัท 예시 उदाहरण",
];

/** A country and a number as stored, then the VAT number and the Peppol scheme that follow from them. */
export const foreignNumbers = [
  ["NL", "NL123456789B01", "NL123456789B01", "9944"],
  ["NL", "123456789B01", "NL123456789B01", "9944"],
  ["NL", "12345678"],
  ["DE", "DE123456789", "DE123456789", "9930"],
  ["DE", "HRB12345"],
  ["FR", "FRAB123456789", "FRAB123456789", "9957"],
  ["LU", "LU12345678", "LU12345678", "9938"],
  ["GR", "EL123456789", "EL123456789", "9933"],
  ["GR", "GR123456789", "EL123456789", "9933"],
  ["IT", "IT12345678901", "IT12345678901", "0211"],
  ["CH", "CHE123456789MWST", "CHE123456789MWST", "9927"],
  ["PL", "0000123456"],
  ["SE", "SE123456789001", "SE123456789001"],
  ["DK", "DK12345678", "DK12345678"],
  ["NO", "123456789MVA", "NO123456789MVA"],
  ["CN", "91110000MA00000000"],
];
