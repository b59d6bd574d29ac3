import { z } from "zod";
import { AppError, type ErrorDetails, isAppError, type Reason } from "@/lib/core/app-error";
import { optional, text } from "@/lib/core/input";
import { type Cents, toDecimal } from "@/lib/core/money";

/** Rides on a zod issue, and picks the sentence for it. */
export interface Fault {
  reason: Reason<"invalid_input">;
  params?: ErrorDetails["params"];
}

export type Fail = (reason: Fault["reason"], params?: Fault["params"]) => never;

/** A field that a person types. `read` gives its value, or calls `fail`. */
export function typed<Value>(read: (typed: string, fail: Fail) => Value, maxLength = 200) {
  return z.preprocess(
    (value) => (typeof value === "number" ? String(value) : value),
    text(maxLength)
      .min(1)
      .transform((value, context) => {
        try {
          return read(value, (reason, params) => {
            throw new AppError("invalid_input", reason, { params: { value: value.slice(0, 40), ...params } });
          });
        } catch (error) {
          if (!isAppError(error)) throw error;
          context.addIssue({
            code: "custom",
            params: { reason: error.reason, params: error.details.params },
          });
          return z.NEVER;
        }
      }),
  );
}

export function orElse<Value, const Default>(schema: z.ZodType<Value>, whenEmpty: Default) {
  return optional(schema).transform((value): Value | Default => value ?? whenEmpty);
}

/** Exports from other systems leave control characters behind, which nobody sees in a spreadsheet. */
const visibleText = z.unknown().refine((value) => typeof value !== "string" || !/[^\P{Cc}\s]/u.test(value), {
  params: { reason: "listing_control" } satisfies Fault,
});

export function line(maxLength: number) {
  return z.preprocess(
    (value) => (typeof value === "string" ? value.normalize().replace(/\s+/g, " ") : value),
    visibleText.pipe(text(maxLength).min(1)),
  );
}

export function paragraphs(maxLength: number) {
  return z.preprocess(
    (value) => (typeof value === "string" ? value.normalize().replace(/\r*\n|\r/g, "\n") : value),
    visibleText.pipe(text(maxLength)),
  );
}

/** Spreadsheets save 12.1 as 12.099999999999998 now and then. */
const isWhole = (number: number) => Math.abs(number - Math.round(number)) < 1e-6;

/** Euros, such as `€ 12,50` or `12,-`, as cents. */
export const price = (max: Cents) => typed((value, fail) => readPrice(value, max, fail));

export function readPrice(value: string, max: Cents, fail: Fail): Cents {
  const digits = value.replace(/^(€|euro?)\s*|\s*(€|euros?|eur)$/gi, "").replace(/[.,]-+$/, "");
  if (isAmbiguousNumber(digits)) return fail("listing_ambiguous");
  const euros = readTypedNumber(digits);
  if (euros === undefined || !isWhole(euros * 100)) return fail("listing_price");
  const cents = Math.round(euros * 100);
  return cents > 0 && cents <= max ? cents : fail("listing_price_range", { max: Number(toDecimal(max)) });
}

/** `units` says what each unit that may follow the number is worth. */
export function wholeNumber(range: { min: number; max: number }, units: Record<string, number> = {}) {
  return typed((value, fail) => {
    const [unit = "", worth = 1] = Object.entries(units).find(([name]) => value.endsWith(name)) ?? [];
    const digits = value.slice(0, value.length - unit.length).trim();
    // `1.500` can only be 1,500 spaces and `2.100 m` only 210 cm, but `2.000` may be two.
    const readings = isAmbiguousNumber(digits) ? [digits, digits.replace(/[.,]/, "")] : [digits];
    const [whole, other] = readings
      .map((reading) => (readTypedNumber(reading) ?? Number.NaN) * worth)
      .filter(isWhole)
      .map(Math.round)
      .filter((number) => number >= range.min && number <= range.max);
    if (other !== undefined) return fail("listing_ambiguous");
    return whole ?? fail("listing_whole", range);
  });
}

/** Seven decimals are a centimetre. */
export const degrees = typed((value, fail) => {
  const number = readTypedNumber(value.replace(/^\+|\s*°?\s*[NE]?$/g, ""));
  return number === undefined ? fail("listing_degrees") : Number(number.toFixed(7));
});

/** `Step-free` is `step_free`. */
export function choiceKey(typedChoice: string): string {
  return typedChoice
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

/** `1.234` is about one to some people and over a thousand to others. */
const eitherMark = /^-?[1-9]\d{0,2}[.,]\d{3}$/;

const scientific = /^-?\d([.,]\d+)?e[+-]\d\d$/i;

const notations = [
  /^(?<whole>-?\d*)(?:[.,](?<fraction>\d*))?$/,
  /^(?<whole>-?\d{1,3}(?:[\s'’]\d{3})+)(?:[.,](?<fraction>\d+))?$/,
  /^(?<whole>-?\d{1,3}(?:\.\d{3})+),(?<fraction>\d+)$/,
  /^(?<whole>-?\d{1,3}(?:,\d{3})+)\.(?<fraction>\d+)$/,
];

function isAmbiguousNumber(typed: string): boolean {
  return eitherMark.test(typed);
}

/** A number as people type it: `12.50`, `12,5`, `1 234,50` or `1,234.50`. A lone mark is the decimal one. */
function readTypedNumber(typed: string): number | undefined {
  if (!/\d/.test(typed)) return undefined;
  if (scientific.test(typed)) return Number(typed.replace(",", "."));
  for (const notation of notations) {
    const parts = notation.exec(typed)?.groups;
    if (parts) return Number(`${parts.whole?.replace(/[^\d-]/g, "")}.${parts.fraction || 0}`);
  }
  return undefined;
}
