import { z } from "zod";
import { AppError } from "./app-error";
import { languageOf, languages } from "./language";

/** What an entry point hands to a use case: unchecked values under the schema's names. */
export type RawInput<Schema extends z.ZodType> = { [Name in keyof z.output<Schema>]?: unknown };

export const isAbsent = (value: unknown) =>
  value == null || (typeof value === "string" && value.trim() === "");

/** An input for which `null` and `""` mean absent. */
export function optional<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => (isAbsent(value) ? undefined : value), schema.optional());
}

/** A number that may arrive as a string, with a decimal point or comma. */
export function numeric<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess(
    (value) =>
      typeof value === "string" && /^\s*-?\d*[.,]?\d+\s*$/.test(value)
        ? Number(value.replace(",", "."))
        : value,
    schema,
  );
}

/** Distinct values in lower case: a list, or text with commas between them. None means absent. */
export function listOf<Schema extends z.ZodType>(list: Schema) {
  return z.preprocess((value) => {
    const given = [value ?? []]
      .flat()
      .flatMap((part) => (typeof part === "string" ? part.split(",") : [part]));
    const names = given.map((name) => (typeof name === "string" ? name.trim().toLowerCase() : name));
    const distinct = [...new Set(names)].filter((name) => name !== "");
    return distinct.length > 0 ? distinct : undefined;
  }, list.optional());
}

export const someOf = <Choice extends string>(choices: readonly [Choice, ...Choice[]]) =>
  listOf(z.array(z.enum(choices)));

/** A boolean that may arrive as a word. */
export const flagInput = z.preprocess(
  (value) => (typeof value === "string" ? (z.stringbool().safeParse(value.trim()).data ?? value) : value),
  z.boolean(),
);

/** Trimmed text. PostgreSQL cannot store the NUL character, so it is refused here. */
export function text(maxLength: number) {
  return z
    .string()
    .trim()
    .max(maxLength)
    .refine((value) => !value.includes("\0"));
}

export const languageInput = z.preprocess((tag) => languageOf(tag) ?? tag, z.enum(languages));

/** An address without what is pasted along with it: invisible characters, a name, `mailto:`, a list's comma. */
export function cleanEmail(pasted: string): string {
  const visible = pasted
    .normalize("NFKC")
    .replace(/[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu, "")
    .toLowerCase()
    .trim()
    .replace(/[,;.]$/, "");
  // Two addresses stay as they are, and are refused. A name may only repeat the address.
  const [, name = "", named] = /^([^<>]*)<([^<>]*)>$/.exec(visible) ?? [];
  const address = named && !name.replace(named, "").includes("@") ? named.trim() : visible;
  return address.replace(/^mailto:/, "").replace(/(?<=@)[\p{L}\p{N}.-]+$/u, asciiDomain);
}

/** As mail servers know it: `café.be` is `xn--caf-dma.be`. */
const asciiDomain = (domain: string) =>
  URL.canParse(`http://${domain}`) ? new URL(`http://${domain}`).hostname : domain;

export const emailInput = z.string().overwrite(cleanEmail).max(254).pipe(z.email());

/** A person dials it, so it is kept as typed. The shortest numbers, Luxembourg's, have six digits. */
export const phoneInput = text(30).refine((phone) => phone.replace(/\D/g, "").length >= 6, {
  params: { reason: "phone" },
});

type FieldErrors = Record<string, (issue: z.core.$ZodIssue) => AppError | undefined>;

/**
 * Checks a use case's input and refuses the first fault. `fieldErrors` gives a field its own code or
 * sentence; any other field gets `invalid_input`.
 */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  fieldErrors: FieldErrors = {},
): z.output<Schema> {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue?.path[0] === undefined) throw new AppError("invalid_input", "not_an_object");
  const field = issue.path.filter((step) => typeof step === "string").join(".");
  throw fieldErrors[field]?.(issue) ?? generalError(field, issue);
}

export function generalError(field: string, issue: z.core.$ZodIssue): AppError {
  const refuse = (
    reason: "missing" | "too_long" | "one_of" | "between" | "email" | "phone" | "plate" | "unreadable",
    params = {},
  ) => new AppError("invalid_input", reason, { field, params: { field, ...params } });
  if (issue.code === "custom" && issue.params?.reason) return refuse(issue.params.reason);
  if (issue.code !== "custom" && isAbsent(issue.input)) return refuse("missing");
  if (issue.code === "invalid_value") return refuse("one_of", { choices: issue.values.join(", ") });
  if (issue.code === "invalid_format" && issue.format === "email") return refuse("email");
  if (issue.code === "too_big" && issue.origin === "string")
    return refuse("too_long", { max: issue.maximum });
  if (issue.code === "too_big") return refuse("between", { side: "max", limit: issue.maximum });
  if (issue.code === "too_small") return refuse("between", { side: "min", limit: issue.minimum });
  return refuse("unreadable");
}
