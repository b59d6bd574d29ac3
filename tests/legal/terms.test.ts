import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { languages } from "@/lib/core/language";
import { getPrivacyNotice, getTerms } from "@/lib/legal/legal-documents";

const settings = {
  PUBLIC_URL: "https://oprit.test",
  OPERATOR_NAME: "Example BV",
  COMMISSION_PERCENT: 12,
  HOLD_MINUTES: 9,
};
const words = ({ sections }) => sections.map(({ text }) => text).join(" ");

test.each(languages)(
  "in %s the terms and the privacy notice state the operator's own figures",
  (language) => {
    const terms = getTerms({ settings }, { language });
    expect(terms.url).toBe(`https://oprit.test/${language}/terms`);
    expect(words(terms)).toMatch(/Example BV.*\b70\b.*\b170\b.*3[.,]00.*\b9\b.*\b24\b.*\b48\b.*\b12\b/);
    expect(words(getPrivacyNotice({ settings }, language))).toMatch(/Example BV.*\b400\b/);
  },
);

test.each(languages)(
  "in %s only the clause on renewal is prominent, and it says when money is taken",
  (language) => {
    const prominent = getTerms({ settings }, { language }).sections.filter((section) => section.prominent);
    expect(prominent).toHaveLength(1);
    expect(prominent[0].text).toMatch(/\b10\b/);
  },
);

test("the first terms stay word for word what their bookings agreed to", () => {
  const first = languages.map((language) => getTerms({ settings }, { language, version: "1" }));
  expect(first.map(({ url }) => url)).toContain("https://oprit.test/nl/terms?version=1");
  expect(hash("sha256", JSON.stringify(first.map(({ sections }) => sections)))).toBe(
    "8120001d7296aad5bee7932ee2eb1aece76130456eaa99f68c27b0caf34f464d",
  );
});
