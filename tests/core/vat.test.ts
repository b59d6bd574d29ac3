import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCompany, readEnterpriseNumber } from "@/lib/core/company";
import { spreadVat, vatIn } from "@/lib/core/vat";
import { company, enterpriseNumber } from "../support/invoices";

const seeded = { seed: 21, numRuns: 500 };
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

test("€12.00 holds €2.08 of VAT, and an exempt price none", () => {
  expect([vatIn(1200), vatIn(-1200), vatIn(1200, 0)]).toEqual([208, -208, 0]);
});

test("the VAT in a price is 21% of its base, to within a cent", () => {
  fc.assert(
    fc.property(fc.nat(10_000_000), (total) => Math.abs((total - vatIn(total)) * 0.21 - vatIn(total)) < 1),
    seeded,
  );
});

test("the VAT of the lines adds up to that of the whole, and each is within a cent of its own", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -50_000, max: 100_000 })), (amounts) => {
      const parts = spreadVat(amounts);
      expect(sum(parts)).toBe(vatIn(sum(amounts)));
      for (const [index, vat] of parts.entries())
        expect(Math.abs(vat - vatIn(amounts[index]))).toBeLessThanOrEqual(1);
    }),
    seeded,
  );
});

const spellings = [
  (number) => number,
  (number) => `BE${number}`,
  (number) => `be ${number.replace(/(\d{4})(\d{3})/, "$1.$2.")}`,
  (number) => `BTW BE ${number.replace(/(\d{4})(\d{3})/, "$1 $2 ")}`,
  (number) => `TVA\u00a0: BE-${number.replace(/(\d{4})(\d{3})/, "$1-$2-")}`,
  (number) => `0208:${number}`,
  (number) => `\u200e ${number.replace(/^0/, "")}\n`,
];

test("an enterprise number is read in each spelling, and refused in each once a digit is wrong", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 2_000_000, max: 19_999_999 }),
      fc.integer({ min: 1, max: 9 }),
      fc.integer({ min: 1, max: 9 }),
      (stem, place, step) => {
        const right = enterpriseNumber(stem);
        const wrong = right.slice(0, place) + ((Number(right[place]) + step) % 10) + right.slice(place + 1);
        for (const spell of spellings) {
          expect(readEnterpriseNumber(spell(right))).toBe(right);
          expect(readEnterpriseNumber(spell(wrong))).toBeUndefined();
        }
      },
    ),
    seeded,
  );
});

test("a number that begins like Peppol's scheme is still itself", () => {
  expect(readEnterpriseNumber(enterpriseNumber(2_081_234))).toBe(enterpriseNumber(2_081_234));
});

test("a company is Belgian unless it says otherwise", () => {
  const typed = { ...company, number: "BE 0123.456.749", postcode: 2000, country: "" };
  expect(parseCompany(typed)).toEqual(company);
  expect(
    parseCompany({ ...typed, number: "NL 0000.99998.B57", postcode: "1012 AB", country: "nl" }),
  ).toMatchObject({
    number: "NL000099998B57",
    postcode: "1012 AB",
    country: "NL",
  });
});

test.each([
  [{ number: "0123456748" }, "company.number"],
  [{ number: "NL000099998B57" }, "company.number"],
  [{ name: " " }, "company.name"],
  [{ street: undefined }, "company.street"],
  [{ postcode: "200" }, "company.postcode"],
  [{ country: "UK" }, "company.country"],
  [{ country: "EU" }, "company.country"],
])("%j is refused by its field", (change, field) => {
  expect(() => parseCompany({ ...company, ...change })).toThrow(
    expect.objectContaining({ details: expect.objectContaining({ field }) }),
  );
});
