import fc from "fast-check";
import { expect, test } from "vitest";
import { emailInput, phoneInput } from "@/lib/core/input";

test.each([
  " An@Example.com\n",
  "An Peeters <an@example.com>",
  '"Peeters, An" <An@example.com>; ',
  "'an@example.com' <an@example.com>",
  "<an@example.com>",
  "mailto:an@example.com",
  "an@example.com.",
  "\u202aan@example.com\u202c\u00a0",
  "an\uff20example.com",
])("%j is one address", (pasted) => {
  expect(emailInput.parse(pasted)).toBe("an@example.com");
});

test("an invisible character changes no address, wherever it stands", () => {
  const invisible = fc.constantFrom(..."\u200b\u200c\u200d\u200e\u2060\ufeff\u00ad\ufe0f");
  fc.assert(
    fc.property(invisible, fc.nat(20), (character, at) => {
      const pasted = [..."An <an@example.com>"].toSpliced(at, 0, character).join("");
      expect(emailInput.parse(pasted)).toBe("an@example.com");
    }),
    { seed: 1 },
  );
});

test("a domain with an accent is written as mail servers know it", () => {
  expect(emailInput.parse("an@café.be")).toBe("an@xn--caf-dma.be");
});

test.each([
  "an@example.com, jo@example.com",
  "An <an@example.com>, Jo <jo@example.com>",
  "an@example.com, Jo <jo@example.com>",
  "an peeters@example.com",
  "An <>",
  "an@example",
])("no address is guessed from %j", (pasted) => {
  expect(emailInput.safeParse(pasted).success).toBe(false);
});

test.each(["0470123456", "+32 (0)470/12.34.56", "02 123 45 67 (work)", "22 28 09"])(
  "the phone number %s is kept as typed",
  (phone) => {
    expect(phoneInput.parse(phone)).toBe(phone);
  },
);
