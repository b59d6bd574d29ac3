import { z } from "zod";
import type { RouteName } from "../http";
import type { Resource } from "./objects";
import { get, type State, StripeError, shown } from "./state";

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

function parseParams<Params>(schema: z.ZodType<Params>, input: unknown): Params {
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

/** Two steps, because an idempotency key remembers what the second answers and not what the first refuses. */
type Endpoint = (input: unknown) => (state: State, id: string) => object;
export type Endpoints = Record<RouteName, Endpoint>;

type Kind = Resource["object"];
type OfKind<Wanted> = Extract<Resource, { object: Wanted }>;

export function endpoint<Params>(
  schema: z.ZodType<Params>,
  run: (state: State, params: Params, id: string) => object,
): Endpoint {
  return (input) => {
    const params = parseParams(schema, input);
    return (state, id) => run(state, params, id);
  };
}

export function retrieve(kind: Kind): Endpoint {
  return endpoint(z.strictObject({ expand: expansions(kind) }), (state, { expand }, id) =>
    expanded(state, get(state, kind, id), expand),
  );
}

const range = z.union([
  integer.transform((at) => ({ gte: at, lte: at, gt: undefined, lt: undefined })),
  z.strictObject({ gt: integer, gte: integer, lt: integer, lte: integer }).partial(),
]);

/** Newest first, in pages, narrowed by `created` and by any of the `filters`. */
export function list<Listed extends Kind>(
  kind: Listed,
  filters: (keyof OfKind<Listed> & string)[],
  isListed: (row: OfKind<Listed>, now: number) => boolean = () => true,
): Endpoint {
  const schema = z.strictObject({
    ...Object.fromEntries(filters.map((field) => [field, text.optional()])),
    created: range.optional(),
    limit: integer.pipe(z.number().min(1).max(100)).default(10),
    starting_after: text.optional(),
    ending_before: text.optional(),
    expand: expansions(kind, "data."),
  });
  return endpoint(schema, (state, { created, limit, starting_after, ending_before, expand, ...wanted }) => {
    const { gt = -1, gte = 0, lt = Infinity, lte = Infinity } = created ?? {};
    const cursor = ending_before ?? starting_after;
    const conditions = Object.entries(wanted);
    // A cursor need not match the filters, so it is looked for among all rows.
    const [narrowest] = cursor ? [] : conditions;
    const rows: Resource[] = narrowest ? state.rows.where(kind, ...narrowest) : state.rows.all(kind);
    if (!ending_before) rows.reverse();
    const now = state.now();
    const isMatch = (row: Resource) =>
      row.created > gt &&
      row.created >= gte &&
      row.created < lt &&
      row.created <= lte &&
      isListed(row as OfKind<Listed>, now) &&
      conditions.every(([field, value]) => Reflect.get(row, field) === value);
    const matches: Resource[] = [];
    for (const row of rows.slice(cursor ? rows.indexOf(get(state, kind, cursor)) + 1 : 0))
      if (isMatch(row) && matches.push(row) > limit) break;
    const data = matches.slice(0, limit).map((row) => expanded(state, row, expand));
    return { object: "list", data: ending_before ? data.reverse() : data, has_more: matches.length > limit };
  });
}

const references: Record<Kind, Record<string, Kind | Kind[]>> = {
  "checkout.session": { payment_intent: "payment_intent" },
  payment_intent: { latest_charge: "charge" },
  charge: { payment_intent: "payment_intent" },
  refund: { charge: "charge", payment_intent: "payment_intent" },
  dispute: { charge: "charge", payment_intent: "payment_intent" },
  transfer: { source_transaction: "charge" },
  customer: {},
  payment_method: {},
  mandate: {},
  payout: {},
  balance_transaction: { source: ["charge", "refund", "dispute", "transfer", "payout"] },
};

/** The `expand` parameter, as paths of fields. */
export function expansions(kind: Kind, prefix = "") {
  const path = z
    .string()
    .startsWith(prefix)
    .transform((dotted) => dotted.slice(prefix.length).split("."))
    .refine(
      (fields) => fields.length <= 4 && leadsSomewhere(kind, fields),
      "this property cannot be expanded",
    );
  return z.array(path).default([]);
}

function leadsSomewhere(kind: Kind, [field, ...rest]: string[]): boolean {
  if (field === undefined) return true;
  return Object.entries(references[kind]).some(
    ([name, next]) => name === field && [next].flat().some((each) => leadsSomewhere(each, rest)),
  );
}

export function expanded(state: State, resource: Resource, paths: string[][]): object {
  const result: Record<string, unknown> = shown(resource);
  for (const [field, kinds] of Object.entries(references[resource.object])) {
    const id = result[field];
    const deeper = paths.filter(([first]) => first === field).map((path) => path.slice(1));
    if (typeof id !== "string" || deeper.length === 0) continue;
    for (const kind of [kinds].flat()) {
      const row = state.rows.find(kind, id);
      if (row) result[field] = expanded(state, row, deeper);
    }
  }
  return result;
}
