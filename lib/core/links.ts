import type { Language } from "./language";
import { type Stay, type StayEnd, stayQuery } from "./stay";

type Query = Record<string, string | number | null | undefined>;

/**
 * A driver's search besides her stay, as it stands in an address: destination, radius, filters and order.
 * Links and forms hand it on from the results to the booking, so that she never has to give it again.
 */
export type CarriedSearch = Record<string, string | undefined>;

/** The parameter by which an offer of another spot knows its driver. */
export const driverKeyName = "driver";

function writeQuery(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/** A path on the site. Without a language, the reader's browser chooses one. */
export function pagePath(language: Language | undefined, path: string, query: Query = {}): string {
  const search = writeQuery(query);
  return (
    `${language ? `/${language}` : ""}${path}${search && (path.includes("?") ? "&" : "?")}${search}` || "/"
  );
}

/** One of the site's own URLs as a path, which stays on the host that the reader came by. */
export function pathOf(url: string): string {
  return url.replace(/^https?:\/\/[^/]+/, "");
}

/** Ends in the spot's id, and holds no dot, which would make the language redirect skip it. */
export function spotSlug(spot: { id: string; name: string }): string {
  const words = spot.name
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/ß/g, "ss")
    .toLowerCase();
  return [...(words.match(/[a-z0-9]+/g) ?? []).slice(0, 8), spot.id].join("-");
}

export function spotIdOf(slug: string): string {
  return slug.slice(slug.lastIndexOf("-") + 1);
}

export function spotPath(
  language: Language | undefined,
  spot: { id: string; name: string },
  stay?: Stay,
  search?: CarriedSearch,
): string {
  return spotPaths(language, stay, search)(spot);
}

/** For the spots of one result, which share their query. */
export function spotPaths(language: Language | undefined, stay?: Stay, search?: CarriedSearch) {
  const query = writeQuery({ ...(stay && stayQuery(stay)), ...search });
  const [before, after] = [pagePath(language, "/spots/"), query && `?${query}`];
  return (spot: { id: string; name: string }) => before + spotSlug(spot) + after;
}

export function placePath(language: Language | undefined, place: { slug: string }): string {
  return pagePath(language, `/parking/${place.slug}`);
}

export function searchPath(
  language: Language | undefined,
  destination: string,
  stay?: Stay,
  more?: Query,
): string {
  return pagePath(language, "/search", { destination, ...(stay && stayQuery(stay)), ...more });
}

export function passPath(language: Language, pass: string): string {
  return pagePath(language, `/bookings/${pass}`);
}

/** Where a driver finds her invoices and credit notes, and names her company. */
export function invoicesPath(language: Language, pass: string, query?: Query): string {
  return pagePath(language, `/bookings/${pass}/invoices`, query);
}

export function invoiceFilePath(language: Language, pass: string, id: string, format: "pdf" | "ubl"): string {
  return `${invoicesPath(language, pass)}/${id}/${format}`;
}

export function extendPath(language: Language, pass: string, end?: StayEnd, more?: Query): string {
  return pagePath(language, `/bookings/${pass}/extend`, { to: end?.to, end_time: end?.end_time, ...more });
}

/** With a version, the address stays that version's. */
export const termsPath = (language: Language | undefined, version?: string) =>
  pagePath(language, "/terms", { version });

/** Where an owner sees a booking, and can cancel it. */
export function ownerBookingPath(language: Language | undefined, bookingId: string): string {
  return pagePath(language, `/owner/bookings/${bookingId}`);
}

// Pages of the staff's console, without their language.
export const bookingFilePath = (reference: string) =>
  `/staff/support/bookings/${encodeURIComponent(reference)}`;
export const listingFilePath = (spotId: string) => `/staff/listings/${encodeURIComponent(spotId)}`;
export const dac7Path = (year?: number | string) =>
  `/staff/finance/dac7${year ? `/${encodeURIComponent(year)}` : ""}`;
export const problemsPath = "/staff/problems";
export const periodsPath = "/staff/finance/periods";
export const documentsPath = "/staff/finance/documents";
