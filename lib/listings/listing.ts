import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { belgiumBounds, isAroundBelgium } from "@/lib/core/geo";
import { generalError } from "@/lib/core/input";
import { spotFeatures, spotTypes } from "@/lib/core/spot";
import { namesHolidays, readingsOfHours } from "@/lib/core/typed-hours";
import { alwaysOpen, writeOpeningHours } from "@/lib/core/weekly-hours";
import {
  choiceKey,
  degrees,
  type Fault,
  line,
  orElse,
  paragraphs,
  price,
  typed,
  wholeNumber,
} from "./field-types";
import { datePrices } from "./typed-date-prices";

/** Lengths in characters, prices in cents. */
export const listingLimits = {
  reference: 100,
  name: 120,
  street: 120,
  house_number: 20,
  city: 80,
  description: 2000,
  directions: 1000,
  access_code: 100,
  spaces: { min: 1, max: 5000 },
  max_length_cm: { min: 200, max: 2500 },
  max_width_cm: { min: 100, max: 1000 },
  max_height_cm: { min: 100, max: 1000 },
  price: 100_000,
  week_price: 500_000,
  month_price: 500_000,
};

/** The notice that an owner can ask of drivers, in minutes. */
export const noticeChoices = [0, 30, 60, 120, 240, 720, 1440, 2880, 10080];

const type = typed(
  (value, fail) =>
    spotTypes.find((choice) => choice === choiceKey(value)) ??
    fail("listing_choice", { choices: spotTypes.join(", ") }),
);

const features = z.preprocess(
  (value) => (Array.isArray(value) ? value.join() : value),
  orElse(
    typed((value, fail) => {
      const given = value.split(/[,;|/\n]/).flatMap((part) => {
        const key = choiceKey(part);
        return spotFeatures.some((feature) => feature === key) ? key : part.split(/\s+/).map(choiceKey);
      });
      const unknown = given.find((key) => key && !spotFeatures.some((feature) => feature === key));
      if (unknown) return fail("listing_choice", { value: unknown, choices: spotFeatures.join(", ") });
      return spotFeatures.filter((feature) => given.includes(feature));
    }),
    null,
  ).transform((given) => given ?? []),
);

/** Also `B-9000`, and `9.000` or `9000,00` from a column formatted as numbers. */
const postcode = typed((value, fail) => {
  const digits = /^(?:BE?[\s-]*)?([1-9])[\s.,]?(\d{3})(?:[.,]0+)?$/i.exec(value);
  return digits ? digits.slice(1).join("") : fail("listing_postcode");
});

const houseNumber = line(listingLimits.house_number).transform((value) =>
  value.replace(/^(\d+)[.,]0+$/, "$1"),
);

const sizeLimit = (range: { min: number; max: number }) =>
  orElse(wholeNumber(range, { cm: 1, m: 100 }), null);

const openingHours = typed(
  (value, fail) => {
    const [week, other] = readingsOfHours(value);
    if (!week) return fail(namesHolidays(value) ? "listing_hours_holidays" : "listing_hours");
    if (!other) return week;
    const [first, second] = [writeOpeningHours(week) ?? "24/7", writeOpeningHours(other) ?? "24/7"];
    return fail("listing_hours_ambiguous", { first, second });
  },
  // A week of alternating quarter hours takes this much to write down.
  4200,
);

/**
 * What an owner says about a spot, under the names and in the order of the import format. The form
 * and the import both check their text with it. It is safe to use in a browser.
 */
export const listingSchema = z.object({
  reference: line(listingLimits.reference),
  name: line(listingLimits.name),
  type: orElse(type, "driveway"),
  street: line(listingLimits.street),
  house_number: orElse(houseNumber, null),
  postcode,
  city: line(listingLimits.city),
  latitude: degrees,
  longitude: degrees,
  spaces: orElse(wholeNumber(listingLimits.spaces), 1),
  day_price: price(listingLimits.price),
  hour_price: orElse(price(listingLimits.price), null),
  weekend_price: orElse(price(listingLimits.price), null),
  week_price: orElse(price(listingLimits.week_price), null),
  month_price: orElse(price(listingLimits.month_price), null),
  date_prices: orElse(datePrices(listingLimits.price), null),
  opening_hours: orElse(openingHours, alwaysOpen),
  max_length_cm: sizeLimit(listingLimits.max_length_cm),
  max_width_cm: sizeLimit(listingLimits.max_width_cm),
  max_height_cm: sizeLimit(listingLimits.max_height_cm),
  features,
  description: orElse(paragraphs(listingLimits.description), null),
  directions: orElse(paragraphs(listingLimits.directions), null),
  access_code: orElse(line(listingLimits.access_code), null),
});

/** Prices are cents, the point is the exact one and `opening_hours` is a `WeekMask`. */
export type Listing = z.output<typeof listingSchema>;
export type ListingField = keyof Listing;

export const listingFields = listingSchema.keyof().options;

export const requiredFields = listingFields.filter(
  (field) => !listingSchema.shape[field].safeParse("").success,
);

/** What a new listing has where its owner said nothing. */
export const listingDefaults: Partial<Listing> = Object.fromEntries(
  listingFields
    .filter((field) => !requiredFields.includes(field))
    .map((field) => [field, listingSchema.shape[field].parse("")]),
);

export type TypedListing = Partial<Record<ListingField, unknown>>;

/** Reads the fields that `input` has, and gives one error for each that is wrong. */
export function checkListing(input: TypedListing): { values: Partial<Listing>; problems: AppError[] } {
  const values: Partial<Listing> = {};
  const problems: AppError[] = [];
  for (const field of listingFields) {
    if (!(field in input)) continue;
    const { data, error } = listingSchema.shape[field].safeParse(input[field]);
    if (error?.issues[0])
      problems.push(errorOf(field, Object.assign(error.issues[0], { input: input[field] })));
    else Object.assign(values, { [field]: data });
  }
  const misplaced = checkPoint(values);
  return { values, problems: misplaced ? [...problems, misplaced] : problems };
}

function errorOf(field: ListingField, issue: z.core.$ZodIssue): AppError {
  const fault = issue.code === "custom" ? (issue.params as Fault | undefined) : undefined;
  if (!fault) return generalError(field, issue);
  return new AppError("invalid_input", fault.reason, { field, params: fault.params });
}

function checkPoint({ latitude, longitude }: Partial<Listing>): AppError | undefined {
  if (latitude === undefined || longitude === undefined || isAroundBelgium({ latitude, longitude }))
    return undefined;
  const swapped = isAroundBelgium({ latitude: longitude, longitude: latitude });
  const onlyLongitudeIsOff = isAroundBelgium({ latitude, longitude: belgiumBounds.east });
  return new AppError("invalid_input", swapped ? "listing_swapped" : "listing_abroad", {
    field: onlyLongitudeIsOff ? "longitude" : "latitude",
    params: { latitude: String(latitude), longitude: String(longitude) },
  });
}
