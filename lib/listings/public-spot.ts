import { and, eq, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { type Coordinates, type Position, project, publicPoint } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import { type CarriedSearch, spotPaths } from "@/lib/core/links";
import { type Cents, toDecimal } from "@/lib/core/money";
import { amountSchema } from "@/lib/core/public-price";
import { spotFeatures, spotTypes } from "@/lib/core/spot";
import type { Stay } from "@/lib/core/stay";
import { type WeekMask, writeOpeningHours } from "@/lib/core/weekly-hours";
import { builtOnce } from "@/lib/platform/built-once";
import type { Database } from "@/lib/platform/database";
import type { Settings } from "@/lib/platform/settings";
import { isNearLowEmissionZone } from "./low-emission-zones";
import { photoUrl } from "./photos/photo-url";
import { shownPhotos } from "./photos/shown-photos";
import { type SpotRow, spots } from "./tables";

/** All that anyone may know about a spot before paying. */
export const publicSpotSchema = z.object({
  id: z.string(),
  name: z.string(),
  address: z.string().describe("Without the house number, which is shown after payment."),
  street: z.string(),
  postcode: z.string(),
  city: z.string(),
  latitude: z.number().describe("Rounded to three decimals."),
  longitude: z.number().describe("Rounded to three decimals."),
  type: z.enum(spotTypes),
  description: z.string().nullable(),
  features: z.array(z.enum(spotFeatures)),
  low_emission_zone: z
    .boolean()
    .describe("In or near a zone that bars older cars, or asks them to register."),
  spaces: z.int(),
  max_length_cm: z.int().nullable(),
  max_width_cm: z.int().nullable(),
  max_height_cm: z.int().nullable(),
  opening_hours: z.string().nullable().describe("Such as `Mo-Fr 08:00-17:30`; null means always open."),
  notice_minutes: z.int().describe("How long before the start a booking must be made."),
  day_price: amountSchema,
  hour_price: amountSchema.nullable(),
  weekend_price: amountSchema.nullable(),
  week_price: amountSchema.nullable(),
  month_price: amountSchema.nullable().describe("Null unless the spot is let by the month."),
  rating: z
    .object({ average: z.number().describe("From 1 to 5, to one decimal."), count: z.int() })
    .nullable()
    .describe("From drivers who parked here; null until the first."),
  photo_url: z.string(),
  photos: z.array(
    z.object({
      small_url: z.string(),
      url: z.string(),
      large_url: z.string(),
      illustration: z.boolean().describe("A drawing, not a photo of this spot."),
    }),
  ),
  url: z.string().describe("The spot's page, where a person sees the price and pays."),
});

export type PublicSpot = z.output<typeof publicSpotSchema>;

export type PublicSpotRow = Omit<
  SpotRow,
  "ownerId" | "reference" | "status" | "position" | "createdAt" | "updatedAt"
>;

/** What a spot's `url` carries. */
export interface SpotLink {
  readonly language?: Language;
  readonly stay?: Stay;
  readonly search?: CarriedSearch;
}

const optionalAmount = (amount: Cents | null) => (amount === null ? null : toDecimal(amount));

/** Many spots share the same few schedules, and a search writes one for each result. */
const notations = new LRUCache<WeekMask, string>({
  max: 1000,
  memoMethod: (hours) => writeOpeningHours(hours) ?? "",
});

const pathsByLink = new WeakMap<SpotLink, ReturnType<typeof spotPaths>>();

function pathsOf(link: SpotLink) {
  const paths = pathsByLink.get(link) ?? spotPaths(link.language, link.stay, link.search);
  pathsByLink.set(link, paths);
  return paths;
}

/** Names each field, so that a new column stays private until it is added here. */
export function publicSpot(
  settings: Pick<Settings, "PUBLIC_URL" | "PHOTO_CDN_URL">,
  spot: PublicSpotRow,
  link: SpotLink,
): PublicSpot {
  const photos = shownPhotos(spot);
  return {
    id: spot.id,
    name: spot.name,
    address: publicAddress(spot),
    street: spot.street,
    postcode: spot.postcode,
    city: spot.city,
    latitude: spot.latitude,
    longitude: spot.longitude,
    type: spot.type,
    description: spot.description,
    features: spot.features,
    low_emission_zone: isNearLowEmissionZone(spot),
    spaces: spot.spaces,
    max_length_cm: spot.maxLengthCm,
    max_width_cm: spot.maxWidthCm,
    max_height_cm: spot.maxHeightCm,
    opening_hours: notations.memo(spot.weeklyHours) || null,
    notice_minutes: spot.noticeMinutes,
    day_price: toDecimal(spot.dayPrice),
    hour_price: optionalAmount(spot.hourPrice),
    weekend_price: optionalAmount(spot.weekendPrice),
    week_price: optionalAmount(spot.weekPrice),
    month_price: optionalAmount(spot.monthPrice),
    rating:
      spot.ratingCount > 0
        ? { average: Math.round((10 * spot.ratingSum) / spot.ratingCount) / 10, count: spot.ratingCount }
        : null,
    photo_url: photoUrl(settings, photos[0].key, 640),
    photos: photos.map(({ key, illustration }) => ({
      small_url: photoUrl(settings, key, 320),
      url: photoUrl(settings, key, 640),
      large_url: photoUrl(settings, key, 1280),
      illustration,
    })),
    url: settings.PUBLIC_URL + pathsOf(link)(spot),
  };
}

/** The location columns of `spots`. Distances come from the rounded point, so they give nothing away. */
export function publicLocation(exact: Coordinates): Coordinates & { position: Position } {
  const point = publicPoint(exact);
  return { ...point, position: project(point) };
}

/** The address without its house number. */
export function publicAddress(spot: { street: string; postcode: string; city: string }): string {
  return `${spot.street}, ${spot.postcode} ${spot.city}`;
}

const publishedSpot = builtOnce((db) =>
  db
    .select()
    .from(spots)
    .where(and(eq(spots.id, sql.placeholder("id")), eq(spots.status, "published"))),
);

export async function findPublishedSpot(db: Database, id: unknown): Promise<SpotRow> {
  const isId = typeof id === "string" && /^[a-z0-9]{1,32}$/.test(id);
  const [spot] = isId ? await publishedSpot(db).execute({ id }) : [];
  if (!spot) throw new AppError("not_found", "spot");
  return spot;
}
