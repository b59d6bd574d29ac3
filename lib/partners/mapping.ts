import { z } from "zod";
import { networkOfHost } from "./guarded-fetch";
import type { Partner } from "./tables";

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
const placeholdersIn = (template: unknown) =>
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

const catalog = "/mcp/catalog";
const language = "{language}";
const spotPaths = ["/{language}", ""].flatMap((start) => [
  `${start}/spots/{name}-{id}`,
  `${start}/spots/{id}`,
]);

/** The operator's mapping, or else the one that every Oprit answers to. */
export function mappingOf({ url, mapping }: Pick<Partner, "url" | "mapping">): Mapping {
  if (mapping) return mapping;
  const site = new URL(url);
  // A demo answers under each of these names, and writes its links with one.
  const names =
    networkOfHost(site) === "loopback" ? [site.hostname, "localhost", "127.0.0.1"] : [site.hostname];
  const sites = [...new Set(names)].map((hostname) => Object.assign(new URL(site), { hostname }));
  return {
    search: {
      tool: "search_parking_spots",
      arguments: {
        // It may not know the places that we imported.
        destination: "{point}",
        radius_km: "{radius_km}",
        from: "{from}",
        to: "{to}",
        start_time: "{start_time}",
        end_time: "{end_time}",
        language,
      },
      rows: "spots",
    },
    keywords: {
      tool: "list_spots",
      path: catalog,
      arguments: { keywords: "{keywords}", language },
      rows: "spots",
    },
    lookup: {
      tool: "get_spot",
      path: catalog,
      arguments: { spot_id: "{id}", language },
      fields: { photos: "photos.large_url" },
    },
    fields: {
      id: "id",
      name: "name",
      url: "url",
      address: "address",
      description: "description",
      photos: "photo_url",
      total: "price.total",
      currency: "price.currency",
      day_price: "day_price",
      distance_m: "distance_m",
    },
    prices_in: "euros",
    links: sites.flatMap(({ origin }) => spotPaths.map((path) => origin + path)),
    photo_hosts: sites.map(({ host }) => host),
  };
}

export type Values = Record<string, string | number | null | undefined>;

/** A placeholder that stands alone keeps its type. An argument that needs an absent value is left out. */
export function fillArguments(template: Call["arguments"], values: Values): Record<string, unknown> {
  const filled = Object.entries(template).map(([name, part]) => [name, fill(part, values)]);
  return Object.fromEntries(filled.filter(([, value]) => value !== undefined));
}

function fill(part: Call["arguments"][string], values: Values): unknown {
  if (Array.isArray(part)) return part.map((item) => fill(item, values));
  if (part && typeof part === "object") return fillArguments(part, values);
  if (typeof part !== "string") return part;
  const names = placeholdersIn(part);
  if (names.some((name) => values[name] == null)) return undefined;
  const [first = ""] = names;
  return part === `{${first}}` ? values[first] : part.replace(placeholder, (_, name) => String(values[name]));
}
