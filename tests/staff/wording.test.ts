import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeCause } from "@/lib/staff/wording";

/** Stripe's types give these fields as plain strings, and list their values in the comment above. */
function documentedCodes(resource, field) {
  const types = readFileSync(`node_modules/stripe/cjs/resources/${resource}.d.ts`, "utf8");
  const [, sentence] = types.match(new RegExp(`Possible values are(.*)\\s+\\*/\\s+${field}\\??: string`));
  return sentence.match(/(?<=`)\w+(?=`)/g);
}

test.each([
  ["refund_failed", "Refunds", "failure_reason", "lost_or_stolen_card"],
  ["dispute_open", "Disputes", "reason", "product_not_received"],
])("every code that Stripe documents for %s has words", (kind, resource, field, example) => {
  const codes = documentedCodes(resource, field);
  expect(codes).toContain(example);
  for (const code of codes) expect(describeCause(kind, code, "nl")).not.toContain(code);
});

test.each([
  ["refund_failed", "insufficient_funds", "Notre solde chez Stripe est resté trop bas"],
  ["dispute", "insufficient_funds", "Le compte du payeur n’était pas assez approvisionné"],
  ["transfer_failed", "balance_insufficient", "Notre solde chez Stripe est trop bas"],
  ["reconciliation", "refund", "Un remboursement"],
  ["cannot_park", "occupied", "La place est occupée"],
  ["transfer_failed", "brand_new", "Code de Stripe : brand_new"],
  ["refund_succeeded", null, undefined],
])("%s with the cause %s reads “%s”", (kind, cause, words) => {
  expect(describeCause(kind, cause, "fr")).toBe(words);
});
