import { isDeepStrictEqual } from "node:util";
import type { SQL } from "drizzle-orm";
import { inArray, sql } from "drizzle-orm";
import { changeBookedPlaces } from "@/lib/bookings/booked-place";
import { AppError } from "@/lib/core/app-error";
import { today } from "@/lib/core/brussels-time";
import type { ListingStatus } from "@/lib/core/spot";
import { isKnownOwner, queueAddresses, queueFirstListing } from "@/lib/listings/checks/queue-checks";
import { comingDatePrices } from "@/lib/listings/date-prices";
import type { Listing, ListingField } from "@/lib/listings/listing";
import { listingDefaults, listingFields } from "@/lib/listings/listing";
import { publicLocation } from "@/lib/listings/public-spot";
import type { StoredListing } from "@/lib/listings/stored-listings";
import { findListings } from "@/lib/listings/stored-listings";
import { spotSecrets, spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { randomId } from "@/lib/platform/ids-and-secrets";
import type { BrokenBooking, NewOffer } from "./broken-bookings";
import { findBrokenBookings } from "./broken-bookings";
import { withOwnerLock } from "./own-spots";

/** Values from `checkListing`. A field that is left out stays as it is; a new listing needs the required ones. */
export type ListingUpdate = Partial<Listing> & Pick<Listing, "reference">;

interface SaveRequest {
  ownerId: string;
  listings: ListingUpdate[];
  /** Without it a new listing is a draft and an existing one keeps its status. */
  publish?: boolean;
  /** The owner has declared that she may let the spots that this publishes. */
  declared?: boolean;
  dryRun?: boolean;
}

export interface ListingChange {
  /** Absent for a new listing. */
  before?: StoredListing;
  after: StoredListing;
  /** What differs in an existing listing. */
  fields: (ListingField | "status")[];
}

interface SaveOutcome {
  changes: ListingChange[];
  broken: BrokenBooking[];
}

const addressFields: ListingField[] = ["street", "house_number", "postcode", "city", "latitude", "longitude"];
const passFields: ListingField[] = [...addressFields, "directions", "access_code"];

/** Only staff lift a suspension. */
const publishable: ListingStatus[] = ["draft", "paused"];

/**
 * Saves listings' fields, for the form and the import alike; the caller has checked the actor. If
 * bookings would break, nothing is saved and they come back as `broken`.
 */
export function saveListings(context: Store, request: SaveRequest): Promise<SaveOutcome> {
  return withOwnerLock(context, request.ownerId, (store) => saveUnderOwnerLock(store, request));
}

/** For the batches of an import. A savepoint for each would slow PostgreSQL down for everyone, from the 65th. */
export async function saveUnderOwnerLock(store: Store, request: SaveRequest): Promise<SaveOutcome> {
  const changes = await compare(store, request);
  const broken = await findBrokenBookings(store, await lockNarrowedOffers(store, changes));
  if (request.dryRun || broken.length > 0) return { changes, broken };
  const listings = changes
    .filter(({ before, fields }) => !before || fields.length > 0)
    .map(({ after }) => after);
  const onPasses = changes.filter(({ fields }) => passFields.some((field) => fields.includes(field)));
  const first = await findFirstListing(store, request.ownerId, changes);
  await changeBookedPlaces(store, idsOf(onPasses), () => writeListings(store, request, listings));
  if (first) await queueFirstListing(store, first);
  await queueAddresses(store.db, idsOf(changes.filter(claimsAnAddress)));
  if (request.declared) await recordDeclaration(store, changes);
  return { changes, broken };
}

/** An owner publishes only on her declaration that she may let the spot. The operator needs none. */
export function requireDeclaration(declaration: unknown): void {
  if (!declaration) throw new AppError("invalid_input", "listing_declaration", { field: "declaration" });
}

async function recordDeclaration({ db, clock }: Store, changes: ListingChange[]): Promise<void> {
  const published = idsOf(changes.filter(({ before, fields }) => !before || fields.includes("status")));
  await db.update(spotSecrets).set({ declaredAt: clock.now() }).where(inArray(spotSecrets.spotId, published));
}

const leavesDraft = ({ before, after }: ListingChange) =>
  after.status === "published" && (!before || before.status === "draft");

const claimsAnAddress = (change: ListingChange) =>
  leavesDraft(change) ||
  (change.after.status !== "draft" && addressFields.some((field) => change.fields.includes(field)));

async function findFirstListing({ db }: Store, ownerId: string, changes: ListingChange[]) {
  const published = changes.find(leavesDraft);
  return published && !(await isKnownOwner(db, ownerId)) ? published.after.id : undefined;
}

const idsOf = (changes: ListingChange[]) => changes.map(({ after }) => after.id);

async function compare(
  { db, clock }: Store,
  { ownerId, listings, publish }: SaveRequest,
): Promise<ListingChange[]> {
  const references = listings.map(({ reference }) => reference);
  const day = today(clock.now());
  const current = (listing: StoredListing) => ({
    ...listing,
    date_prices: comingDatePrices(listing.date_prices, day),
  });
  const stored = new Map(
    (await findListings(db, ownerId, references)).map((one) => [one.reference, current(one)]),
  );
  const newIds = await unusedSpotIds(db, listings.length - stored.size);
  return listings.map((listing) => {
    const before = stored.get(listing.reference);
    const base = before ?? { ...listingDefaults, id: newIds.pop(), status: "draft" as const };
    const status = publish && publishable.includes(base.status) ? "published" : base.status;
    const after = current({ ...base, ...listing, status } as StoredListing);
    const missing = listingFields.find((field) => after[field] === undefined);
    if (missing)
      throw new AppError("invalid_input", "missing", { field: missing, params: { field: missing } });
    const differs = (field: ListingField | "status") =>
      before && !isDeepStrictEqual(before[field], after[field]);
    return { before, after, fields: [...listingFields, "status" as const].filter(differs) };
  });
}

/** The lock keeps a new booking from slipping in between the check and the write. */
async function lockNarrowedOffers({ db }: Store, changes: ListingChange[]): Promise<NewOffer[]> {
  const offers = changes
    .map(({ before, after, fields }) => ({
      spotId: after.id,
      spaces: before && after.spaces < before.spaces ? after.spaces : undefined,
      opening_hours: fields.includes("opening_hours") ? after.opening_hours : undefined,
    }))
    .filter(({ spaces, opening_hours }) => spaces || opening_hours);
  const ids = offers.map(({ spotId }) => spotId);
  if (ids.length > 0)
    await db.select({ id: spots.id }).from(spots).where(inArray(spots.id, ids)).for("no key update");
  return offers;
}

/** Ids that no spot has. They are short, so a large import does draw some twice. */
async function unusedSpotIds(db: Database, count: number): Promise<string[]> {
  const ids = new Set<string>();
  while (ids.size < count) {
    while (ids.size < count) ids.add(randomId(6));
    const taken = await db
      .select({ id: spots.id })
      .from(spots)
      .where(sql`${spots.id} = any(${sql.param([...ids])}::text[])`);
    for (const { id } of taken) ids.delete(id);
  }
  return [...ids];
}

async function writeListings(
  { db, clock }: Store,
  { ownerId, publish }: SaveRequest,
  listings: StoredListing[],
): Promise<void> {
  const now = clock.now();
  const publicRows = listings.map(({ house_number, directions, access_code, opening_hours, ...listing }) => {
    const { position, ...point } = publicLocation(listing);
    return {
      ...listing,
      ...point,
      position: `(${position.x},${position.y})`,
      weekly_hours: opening_hours,
      owner_id: ownerId,
      created_at: now,
      updated_at: now,
    };
  });
  await upsert(db, "spots", publicRows, sql`owner_id, reference`, {
    id: sql`spots.id`,
    created_at: sql`spots.created_at`,
    // Decided on the locked row: staff may have suspended the listing since it was read.
    status: publish
      ? sql`case when ${inArray(spots.status, publishable)} then 'published' else spots.status end`
      : sql`spots.status`,
  });
  const secretRows = listings.map(({ id, house_number, latitude, longitude, directions, access_code }) => ({
    spot_id: id,
    house_number,
    latitude,
    longitude,
    directions,
    access_code,
  }));
  await upsert(db, "spot_secrets", secretRows, sql`spot_id`);
}

/** Sends the rows as one JSON value, where the query builder would make a parameter of every cell. */
async function upsert(
  db: Database,
  name: string,
  rows: object[],
  key: SQL,
  onUpdate: Record<string, SQL> = {},
) {
  if (!rows[0]) return;
  const table = sql.identifier(name);
  const names = Object.keys(rows[0]);
  const columns = sql.join(names.map(sql.identifier), sql`, `);
  const updates = names.map(
    (column) =>
      sql`${sql.identifier(column)} = ${onUpdate[column] ?? sql`excluded.${sql.identifier(column)}`}`,
  );
  await db.execute(sql`
    insert into ${table} (${columns})
    select ${columns} from json_populate_recordset(null::${table}, ${JSON.stringify(rows)}::json)
    on conflict (${key}) do update set ${sql.join(updates, sql`, `)}`);
}
