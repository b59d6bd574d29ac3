import fc from "fast-check";
import { expect, test } from "vitest";
import { checkTaxNumber, formatIban, formatTaxNumber, readIban } from "@/lib/core/tax-numbers";

const check = (typed, birthDate = undefined, country = "BE") => {
  const { number, fault } = checkTaxNumber(typed, { country, birthDate });
  return number ?? fault;
};

const withCheck = (stem, lead = "") => stem + String(97 - (Number(lead + stem) % 97)).padStart(2, "0");

test.each([
  ["85.07.30-033.28", "1985-07-30", "85073003328"],
  [" 850730 033 28 ", undefined, "85073003328"],
  ["17.07.30-033.84", "2017-07-30", "17073003384"],
  ["17.07.30-033.84", "1917-07-30", "other_birth_date"],
  ["85.07.30-033.28", "1985-07-31", "other_birth_date"],
  ["85.07.30-033.29", "1985-07-30", "national_number"],
  ["8507300332", undefined, "national_number"],
  [withCheck("851330033"), undefined, "national_number"],
  [withCheck("856730033"), undefined, "national_number"],
  [withCheck("850001033"), "1985-03-04", withCheck("850001033")],
  [withCheck("850001033"), "1986-03-04", "other_birth_date"],
  [withCheck("000001033"), "1961-03-04", withCheck("000001033")],
])("%s, born on %s, reads as %s", (typed, born, expected) => expect(check(typed, born)).toBe(expected));

test("any birth gives a number that fits only it, also as a BIS number", () => {
  const birth = fc.date({ min: new Date("1920-01-01"), max: new Date("2026-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(birth, fc.constantFrom(0, 20, 40), fc.integer({ min: 1, max: 998 }), (date, bis, serial) => {
      const born = date.toISOString().slice(0, 10);
      const month = String(Number(born.slice(5, 7)) + bis).padStart(2, "0");
      const stem = born.slice(2, 4) + month + born.slice(8) + String(serial).padStart(3, "0");
      const number = withCheck(stem, born >= "2000" ? "2" : "");
      expect(check(formatTaxNumber(number, "BE"), born)).toBe(number);
      expect(check(number, new Date(date.getTime() + 86_400_000).toISOString().slice(0, 10))).toBe(
        "other_birth_date",
      );
      expect(check(number.slice(0, 10) + ((Number(number[10]) + 1) % 10), born)).not.toMatch(/^\d+$/);
    }),
    { seed: 17 },
  );
});

test("a foreign number is only tidied", () => {
  expect(check("1234.56.782", "1985-07-30", "NL")).toBe("123456782");
  expect(check("none", undefined, "NL")).toBe("foreign_tax_number");
});

test("an IBAN must have its check digits, and in Belgium its length", () => {
  expect(formatIban(readIban("iban: be68-5390-0754-7034"))).toBe("BE68 5390 0754 7034");
  expect(readIban("NL91 ABNA 0417 1643 00")).toBe("NL91ABNA0417164300");
  for (const wrong of ["BE68 5390 0754 7043", "BE68 5390 0754 703", "539-0075470-34"])
    expect(readIban(wrong)).toBeUndefined();
});
