import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { documentFile } from "@/lib/invoices/files/document-file";
import { describeWith } from "../support/describe-with";
import { company } from "../support/invoices";
import { foreignNumbers, hostileNames, sampleDocument } from "./sample-document";

const fileOf = async (options, format) => (await documentFile(sampleDocument(options), format)).content;
const named = (name) => ({ buyer: { ...company, name } });

describe("the UBL", () => {
  const ublOf = async (options) => String(await fileOf(options, "ubl"));
  const values = (xml, name) =>
    Array.from(xml.matchAll(new RegExp(`<cbc:${name}(?: [^>]*)?>([^<]*)<`, "g")), ([, text]) =>
      text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&"),
    );
  const cents = (xml, name) => values(xml, name).map((text) => Math.round(Number(text) * 100));

  test("adds up exactly, from each price to what is payable", async () => {
    const line = fc.tuple(fc.integer({ min: 1, max: 31 }), fc.integer({ min: -9999, max: 99_999 }));
    const drafts = fc.record({
      kind: fc.constantFrom("invoice", "credit_note"),
      status: fc.constantFrom("vat", "small"),
      lines: fc.array(line, { minLength: 1 }).filter((lines) => sampleDocument({ lines }).total > 0),
    });
    for (const draft of fc.sample(drafts, { seed: 17, numRuns: 100 })) {
      const { total, vat } = sampleDocument(draft);
      const [head, ...lines] = (await ublOf(draft)).split(/<cac:(?:Invoice|CreditNote)Line>/);
      let base = 0;
      for (const each of lines) {
        const [[amount], [price]] = [cents(each, "LineExtensionAmount"), cents(each, "PriceAmount")];
        const [[quantity], [per = 1]] = [values(each, "\\w+edQuantity"), values(each, "BaseQuantity")];
        expect(price).toBeGreaterThanOrEqual(0);
        expect((price * Number(quantity)) / Number(per)).toBe(amount);
        base += amount;
      }
      expect(base + vat).toBe(total);
      // VAT twice and its base, then lines, without VAT, with VAT, prepaid and payable.
      expect(cents(head, "\\w+Amount")).toEqual([vat, base, vat, base, base, total, total, 0]);
    }
  });

  test.each(hostileNames)("keeps %s as text", async (name) => {
    expect(values(await ublOf(named(name)), "RegistrationName")[1]).toBe(name);
  });

  test("marks a character that XML cannot hold", async () => {
    expect(values(await ublOf(named("A\u0001B")), "RegistrationName")[1]).toBe("A\uFFFDB");
  });

  test.each(foreignNumbers)("knows a buyer in %s by %s", async (country, number, ...expected) => {
    const [vatNumber, scheme] = expected;
    const [, buyer] = (await ublOf({ buyer: { ...company, country, number } })).split(
      "AccountingCustomerParty",
    );
    expect(values(buyer, "CompanyID")).toEqual(vatNumber ? [vatNumber, number] : [number]);
    expect(buyer).toContain(scheme ? `schemeID="${scheme}">${vatNumber}<` : 'schemeID="0208">0999999922<');
  });
});

test("a PDF has the same bytes whenever it is made, and whatever was made before", async () => {
  const draft = named("Ünï Ελλάς 北京 للا");
  const first = await fileOf(draft, "pdf");
  await fileOf(named(hostileNames.join(" ")), "pdf");
  expect((await fileOf(draft, "pdf")).equals(first)).toBe(true);
  expect(String(first)).toContain("D:20270420120000Z");
});

describeWith("pdftotext", "the PDF", () => {
  const textOf = async (options, ...flags) =>
    execFileSync("pdftotext", [...flags, "-", "-"], { input: await fileOf(options, "pdf"), encoding: "utf8" })
      .replace(/\p{Bidi_Control}/gu, "")
      .replace(/ +/g, " ");

  test.each(hostileNames)("keeps %s as text, and says so if it cannot draw it", async (name) => {
    const text = await textOf(named(name));
    expect(text.replace(/\s+/g, " ")).toContain(name);
    expect(text.includes("Een vakje staat voor een teken")).toBe(name === hostileNames.at(-1));
  });

  test("wraps the longest name within the margins", async () => {
    const boxes = await textOf(named("W".repeat(150)), "-bbox");
    expect(boxes.match(/>W+</g).join("").match(/W/g)).toHaveLength(150);
    for (const [, right] of boxes.matchAll(/xMax="([\d.]+)"/g)) expect(Number(right)).toBeLessThan(546);
  });

  test("gives the legal wording in the seller's language and in the reader's", async () => {
    expect(await textOf({ language: "fr", status: "small" })).toMatch(
      /Facture\s+Factuur.*vrijstellingsregeling kleine ondernemingen\nRégime particulier/s,
    );
    expect(await textOf({ language: "en", kind: "credit_note" }, "-layout")).toMatch(
      /OP2027-00041 of 19 Apr 2027.*3 €9.9167 21% €29.75.*€6.25.*€36.00.*terug te storten.*repaid to the State/s,
    );
  });

  test("numbers its pages, repeats their heads, and loses no line", async () => {
    const lines = Array.from({ length: 40 }, (_, index) => [1, 1000, `Spot ${index}`]);
    const text = await textOf({ language: "en", lines });
    const pages = text.split("\f").slice(0, -1);
    expect(text.match(/Spot \d+/g)).toEqual(lines.map(([, , detail]) => detail));
    expect(pages.length).toBeGreaterThan(2);
    for (const [index, page] of pages.entries()) {
      expect(page).toContain(`Page ${index + 1} of ${pages.length}`);
      expect(page).toContain("Factuur OP2027-00042");
      expect(page.includes("Unit price")).toBe(page.includes("Spot "));
    }
  });
});
