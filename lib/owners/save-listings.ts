import type { SQL } from "drizzle-orm";
import { eq, inArray, sql } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { changeBookedPlaces } from "@/lib/bookings/change-booked-places";
import { AppError } from "@/lib/core/app-error";
import type { Listing, ListingField } from "@/lib/listings/listing";
import { listingDefaults, listingFields } from "@/lib/listings/listing";
import { publicLocation } from "@/lib/listings/public-spot";
import type { StoredListing } from "@/lib/listings/stored-listings";
import { findListings } from "@/lib/listings/stored-listings";
import { spots } from "@/lib/listings/tables";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { randomId } from "@/lib/platform/random-id";
import type { BrokenBooking, NewOffer } from "./broken-bookings";
import { findBrokenBookings } from "./broken-bookings";

type Context = Pick<Platform, "db" | "clock">;

const passFields: ListingField[] = [
  "street",
  "house_number",
  "postcode",
  "city",
  "latitude",
  "longitude",
  "directions",
  "access_code",
];

/** Values from `checkListing`. A field that is left out stays as it is; a new spot needs the required ones. */
export type ListingUpdate = Partial<Listing> & Pick<Listing, "reference">;

interface SaveRequest {
  ownerId: string;
  listings: ListingUpdate[];
  /** Without it a new spot is a draft and an existing one keeps its status. A suspended one always does. */
  publish?: boolean;
  dryRun?: boolean;
}

export interface ListingChange {
  /** Absent for a new spot. */
  before?: StoredListing;
  after: StoredListing;
  /** What differs in an existing spot. */
  fields: (ListingField | "status")[];
}

/**
 * The one way by which a listing is created or changed; the caller has checked the actor. If
 * bookings would break, nothing is saved and they come back as `broken`.
 */
export async function saveListings(
  { db, clock }: Context,
  request: SaveRequest,
): Promise<{ changes: ListingChange[]; broken: BrokenBooking[] }> {
  const { ownerId, publish = false, dryRun = false } = request;
  return db.transaction(async (tx) => {
    const context = { db: tx, clock };
    // One save at a time for each owner, so that what was compared is what gets overwritten.
    const [owner] = await tx
      .select({ id: users.id })
      .from(users)
      .where(eq(users.id, ownerId))
      .for("no key update");
    if (!owner) throw new AppError("not_found", "general");
    const changes = await compare(context, request);
    const broken = await findBrokenBookings(context, await lockNarrowedOffers(context, changes));
    if (dryRun || broken.length > 0) return { changes, broken };
    const effective = changes.filter(({ before, fields }) => !before || fields.length > 0);
    const onPasses = changes.filter(({ fields }) => passFields.some((field) => fields.includes(field)));
    await changeBookedPlaces(
      context,
      onPasses.map(({ after }) => after.id),
      () => writeListings(context, { ownerId, publish, listings: effective.map(({ after }) => after) }),
    );
    return { changes, broken };
  });
}

async function compare(
  { db }: Context,
  { ownerId, listings, publish }: SaveRequest,
): Promise<ListingChange[]> {
  const references = listings.map(({ reference }) => reference);
  const stored = new Map((await findListings(db, ownerId, references)).map((spot) => [spot.reference, spot]));
  const newIds = await unusedSpotIds(db, listings.length - stored.size);
  return listings.map((listing) => {
    const before = stored.get(listing.reference);
    const base = before ?? { ...listingDefaults, id: newIds.pop(), status: "draft" };
    const status = publish && base.status !== "suspended" ? "published" : base.status;
    const after = { ...base, ...listing, status } as StoredListing;
    const missing = listingFields.find((field) => after[field] === undefined);
    if (missing)
      throw new AppError("invalid_input", "missing", { field: missing, params: { field: missing } });
    const differs = (field: ListingField | "status") =>
      before && JSON.stringify(before[field]) !== JSON.stringify(after[field]);
    return { before, after, fields: [...listingFields, "status" as const].filter(differs) };
  });
}

/** The lock keeps a new booking from slipping in between the check and the write. */
async function lockNarrowedOffers({ db }: Context, changes: ListingChange[]): Promise<NewOffer[]> {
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

/** Only the writing, by owner and reference. `saveListings` holds the rules, and is the one to call. */
async function writeListings(
  { db, clock }: Pick<Platform, "db" | "clock">,
  { ownerId, listings, publish }: { ownerId: string; listings: StoredListing[]; publish: boolean },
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
    // Decided on the locked row: staff may have suspended the spot since it was read.
    status: publish
      ? sql`case spots.status when 'suspended' then 'suspended' else 'published' end`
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
