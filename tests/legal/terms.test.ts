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
