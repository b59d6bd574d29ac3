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
