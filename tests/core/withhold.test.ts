import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutHouseNumber, withoutKeys } from "@/lib/core/withhold";

const pass = "AbCdEfGhIjKlMnOpQrStUvWxYz-_0123";

test.each([
  ["9894", "code 98 94!", "code ••••!"],
  ["9894", "code9 - 8 - 9\n\n    4", "code••••"],
  ["Gate 98 94#", "I typed 9894", "I typed ••••"],
  ["gate 4821#, box B775", "48.21 and then b 775, or 775", "•••• and then ••••, or ••••"],
  ["4821, 7733", "7733 only", "•••• only"],
  ["Liège 98", "liege９８!", "••••!"],
  ["open", "Say O-P-E-N. It opened.", "Say ••••. It opened."],
  ["7", "Press 7, within 17 minutes", "Press ••••, within 17 minutes"],
  ["#", "Nothing # here", "Nothing # here"],
  [null, `See https://oprit.test/nl/bookings/${pass}/extend or ${pass}.`, "See •••• or ••••."],
  [null, `https://safe.test/?url=https%3A%2F%2Foprit.test%2Fnl%2Fbookings%2F${pass}&x=1 fails`, "•••• fails"],
])("with the code %j, %j becomes %j", (code, text, shown) => {
  expect(withoutKeys(text, code)).toBe(shown);
});

test("a code is withheld however it is spaced, and the words around it stay", () => {
  const gaps = fc.array(fc.stringMatching(/^[ .,#*/_\n\u200b-]{0,6}$/), { minLength: 8, maxLength: 8 });
  const spaced = (code, between) => [...code].reduce((text, sign, at) => text + between[at] + sign);
  fc.assert(
    fc.property(fc.stringMatching(/^[A-C]?\d{3,6}$/), gaps, gaps, (code, stored, typed) => {
      const text = `I tried ${spaced(code.toLowerCase(), typed)} twice`;
      expect(withoutKeys(text, spaced(code, stored))).toBe("I tried •••• twice");
    }),
    { seed: 1 },
  );
});

test("a house number is withheld, and the same figure as a measure is not", () => {
  expect(withoutHouseNumber("Nr.5a, not 15: 5 stars, 5/5, 5 minutes, €5, 2.5 m", "5A")).toBe(
    "Nr.••••a, not 15: 5 stars, 5/5, 5 minutes, €5, 2.5 m",
  );
});
