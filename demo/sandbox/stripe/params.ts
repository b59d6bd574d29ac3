import { z } from "zod";
import { StripeError } from "./stripe-error";

/** Version 1 of the API is form-encoded, so its numbers arrive as text. */
export const integer = z
  .string()
  .regex(/^\d{1,12}$/, "must be a whole number")
  .transform(Number);
export const text = z.string().min(1).max(5000);
export const webAddress = z.url({ protocol: /^https?$/ });
export const euro = z.string().toLowerCase().pipe(z.literal("eur"));

export const metadata = z
  .record(z.string().max(40), z.string().max(500))
  .refine((pairs) => Object.keys(pairs).length <= 50, "can have at most 50 keys")
  // An empty value unsets its key.
  .transform((pairs) => Object.fromEntries(Object.entries(pairs).filter(([, value]) => value !== "")))
  .default({});

export function parseParams<Params>(schema: z.ZodType<Params>, input: unknown): Params {
  const { data, error } = schema.safeParse(input, { reportInput: true });
  const issue = error?.issues[0];
  if (!issue) return data as Params;
  if (issue.code === "unrecognized_keys") {
    const param = nameOf([...issue.path, ...issue.keys.slice(0, 1)]);
    throw new StripeError(`Received unknown parameter: ${param}`, { code: "parameter_unknown", param });
  }
  const param = nameOf(issue.path);
  if (issue.input === undefined)
    throw new StripeError(`Missing required param: ${param}.`, { code: "parameter_missing", param });
  throw new StripeError(`Invalid ${param}: ${issue.message}`, { param });
}

function nameOf(path: PropertyKey[]): string {
  return path.map((key, depth) => (depth === 0 ? String(key) : `[${String(key)}]`)).join("");
}
