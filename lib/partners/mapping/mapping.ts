import { z } from "zod";

/** Names joined by dots, such as `price.total`. A list on the way stands for all of its items. */
const path = z
  .string()
  .trim()
  .regex(/^[^.]+(\.[^.]+)*$/, "Give names joined by dots, such as price.total");

const fieldsSchema = z.strictObject({
  id: path,
  name: path,
  url: path,
  address: path.optional(),
  postcode: path.optional(),
  city: path.optional(),
  description: path.optional(),
  photos: path.optional(),
  total: path.optional(),
  day_price: path.optional(),
  currency: path.optional(),
  distance_m: path.optional(),
});

export const placeholder = /\{(\w+)\}/g;
export const placeholdersIn = (template: unknown) =>
  Array.from(JSON.stringify(template).matchAll(placeholder), ([, name = ""]) => name);

function usesOnly(names: readonly string[]) {
  return [
    (template: unknown) => placeholdersIn(template).every((name) => names.includes(name)),
    `Use only ${names.map((name) => `{${name}}`).join(", ")}`,
  ] as const;
}

function callSchema(placeholders: readonly string[]) {
  return z.strictObject({
    tool: z.string().trim().min(1),
    /** Where the tool is served, if not at the partner's URL. */
    path: z
      .string()
      .regex(/^(\/[\w.~-]+)+\/?$/, "Give a path, such as /mcp/catalog")
      .optional(),
    arguments: z.record(z.string(), z.json()).refine(...usesOnly([...placeholders, "language"])),
    /** Where the answer holds its spots. Left out, the answer itself is the list or the spot. */
    rows: path.optional(),
    fields: fieldsSchema.partial().optional(),
    did_you_mean: path.optional(),
  });
}

const hostSchema = z
  .string()
  .trim()
  .toLowerCase()
  .refine(
    (host) => !host.includes("*") && URL.parse(`https://${host}`)?.host === host,
    "Give one host, such as cdn.example.com",
  );

const stay = ["from", "to", "start_time", "end_time"];

/** How to ask a partner for spots, and how to read what it answers. */
export const mappingSchema = z
  .strictObject({
    search: callSchema(["place", "point", "latitude", "longitude", "radius_km", ...stay]).optional(),
    keywords: callSchema(["keywords"]).optional(),
    lookup: callSchema(["id", "id_as_number"]).optional(),
    fields: fieldsSchema,
    prices_in: z.enum(["euros", "cents"]).default("euros"),
    links: z
      .array(
        z
          .string()
          .trim()
          .regex(/^https?:\/\/[^/{}@?#]+\/[^#]*\{id\}[^#]*$/, "Give a link such as https://example.com/{id}")
          .refine((link) => URL.canParse(link), "Give a valid link")
          .refine(...usesOnly(["language", "name", "id", "any"])),
      )
      .min(1),
    photo_hosts: z.array(hostSchema).default([]),
  })
  .refine(({ search, keywords, lookup }) => search ?? keywords ?? lookup, "Give search, keywords or lookup");

export type Mapping = z.output<typeof mappingSchema>;
export type Call = NonNullable<Mapping["search"]>;
