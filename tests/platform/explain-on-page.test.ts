import { expect, test } from "vitest";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { parseInput, text } from "@/lib/core/input";
import { languages } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { requireExpectedTotal } from "@/lib/payments/orders";
import { explainOnPage } from "@/lib/web/explain-on-page";

function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

test.each([
  ["missing", text(30).min(1), " "],
  ["too long", text(3), "1-ABC-123"],
  ["not a choice", z.enum(["no_access"]), "x"],
  ["too much", z.int().max(5), 6],
  ["unreadable", z.int(), "x"],
])("beside its field, a value that is %s is explained without a program's names", (_, schema, value) => {
  const error = errorOf(() => parseInput(z.object({ wire_name: schema }), { wire_name: value }));
  for (const language of languages) {
    const { detail, besideField } = explainOnPage(error, language);
    expect(detail).toContain("wire_name");
    expect(besideField).toMatch(/^[^_{]+\.$/);
  }
});

test("a sentence that already names its field in words is left alone", () => {
  const error = new AppError("invalid_input", "missing", {
    field: "day_price",
    params: { field: "Price" },
  });
  expect(explainOnPage(error, "en").besideField).toBeUndefined();
});

test.each(languages)("in %s an amount in an error is written as everywhere else", (language) => {
  for (const error of [
    errorOf(() => requireExpectedTotal({ total: 1850 }, 1200)),
    new AppError("price_changed", "refund", { params: { refund: "18.50" } }),
    new AppError("invalid_input", "refund_amount", { params: { max: "18.50" } }),
  ])
    expect(explainOnPage(error, language).detail).toContain(formatMoney(1850, language));
});

test("a page says the days of an error in words", () => {
  const params = { maxDaysAhead: 365, today: "2027-04-20", lastDay: "2028-04-19" };
  const { detail } = explainOnPage(new AppError("too_far_ahead", "days", { params }), "en");
  expect(detail).toMatch(/19 April 2028.*20 April 2027/);
});

test("a day is written in words", () => {
  const error = new AppError("invalid_input", "drop_too_late", { params: { day: "2027-01-06" } });
  expect(explainOnPage(error, "nl").detail).toContain("6 januari 2027");
});
