import { z } from "zod";
import { numeric, optional } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { price } from "@/lib/listings/field-types";
import { listingLimits } from "@/lib/listings/listing";
import { readLink } from "./links";
import { type Call, mappingOf } from "./mapping";
import { isAllowedPhoto } from "./photos";
import type { Partner } from "./tables";

/** A partner's row, once it has passed every check. */
export interface PartnerSpot {
  id: string;
  name: string;
  url: string;
  address?: string;
  description?: string;
  /** At the partner's allowed hosts. No page links to them. */
  photos: string[];
  total?: Cents;
  dayPrice?: Cents;
  distanceM?: number;
}

export interface PartnerAnswer {
  spots: PartnerSpot[];
  droppedRows: number;
  didYouMean: string[];
}

const limits = { rows: 100, photos: 12, suggestions: 3, cents: 10_000_000 };

const line = (maxLength: number) =>
  z
    .union([z.string(), z.number()])
    .transform((value) => plainLine(String(value), maxLength))
    .pipe(z.string().min(1));

const rowSchema = (amount: z.ZodType<Cents>) =>
  z.object({
    id: line(100),
    name: line(listingLimits.name),
    url: z.string(),
    address: optional(line(200)),
    postcode: optional(line(10)),
    city: optional(line(listingLimits.city)),
    description: optional(
      z.string().transform((text) => plainText(text.slice(0, listingLimits.description))),
    ),
    photos: z.unknown().optional(),
    total: optional(amount),
    day_price: optional(amount),
    currency: optional(z.string().regex(/^(eur|€)$/i)),
    distance_m: optional(numeric(z.number().min(0).max(1_000_000))),
  });

const rowSchemas = {
  euros: rowSchema(price(limits.cents)),
  cents: rowSchema(numeric(z.int().min(1).max(limits.cents))),
};

/** Reads an answer by the partner's mapping. A bad row is dropped, and of a bad photo only the photo. */
export function readSpots(partner: Partner, call: Call, answer: unknown): PartnerAnswer {
  const { fields, links, prices_in } = mappingOf(partner);
  const paths = Object.entries({ ...fields, ...call.fields });
  const rows = listAt(answer, call.rows).slice(0, limits.rows);
  const spots = new Map<string, PartnerSpot>();

  for (const row of rows) {
    const given = Object.fromEntries(paths.map(([field, path]) => [field, valueAt(row, path)]));
    const { data } = rowSchemas[prices_in].safeParse(given);
    const link = data && readLink(links, data.url);
    if (!data || !link || spots.has(data.id)) continue;
    const photos = listAt(data.photos).filter((url) => isAllowedPhoto(partner, url)) as string[];
    const locality = [data.postcode, data.city].filter(Boolean).join(" ");
    spots.set(data.id, {
      id: data.id,
      name: data.name,
      url: link.url,
      address: [data.address, locality].filter(Boolean).join(", ") || undefined,
      description: data.description,
      photos: [...new Set(photos)].slice(0, limits.photos),
      total: data.total,
      dayPrice: data.day_price,
      distanceM: data.distance_m,
    });
  }
  const suggestions = call.did_you_mean ? listAt(answer, call.did_you_mean).slice(0, limits.suggestions) : [];
  return {
    spots: [...spots.values()],
    droppedRows: rows.length - spots.size,
    didYouMean: [...new Set(suggestions.flatMap((words) => line(100).safeParse(words).data ?? []))],
  };
}

function listAt(value: unknown, path?: string): unknown[] {
  return [(path ? valueAt(value, path) : value) ?? []].flat();
}

function valueAt(value: unknown, path: string): unknown {
  return path.split(".").reduce(step, value);
}

function step(value: unknown, name: string): unknown {
  if (Array.isArray(value) && !/^\d+$/.test(name)) return value.flatMap((item) => member(item, name) ?? []);
  return member(value, name);
}

function member(value: unknown, name: string): unknown {
  return value && typeof value === "object" && Object.hasOwn(value, name)
    ? Reflect.get(value, name)
    : undefined;
}

/** Without what could steer a terminal, turn a line around or be refused by the database. Line breaks stay. */
function plainText(text: string): string {
  return text
    .replace(/\t/g, " ")
    .replace(/(?!\n)[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, "")
    .trim();
}

/** Cuts first, so that half a character is removed with the rest. */
export function plainLine(text: string, maxLength: number): string {
  return plainText(text.replace(/\s+/g, " ").trim().slice(0, maxLength));
}
