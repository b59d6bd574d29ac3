import { and, desc, eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { fullAddress } from "@/lib/bookings/booked-place";
import { bookings } from "@/lib/bookings/tables";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import { keyWithholder, keyWithholderAt } from "@/lib/listings/key-withholder";
import { spotSecrets, spots } from "@/lib/listings/tables";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { suspensions } from "../tables";
import { bookingLine, referencesOf } from "./booking-by-reference";
import { findListing, isAheadAt, listingInput, listingLine } from "./listing-by-id";
import { readChecks } from "./listing-checks";

const { reason, suspendedAt } = suspensions;

export type ListingFile = Awaited<ReturnType<typeof viewListing>>;

/** A listing with its owner, what staff need to judge it, and the next 100 bookings that a suspension would touch. */
export async function viewListing(context: StaffContext, input: StaffInput<"spot_id">) {
  requireStaff(input.actor, "support");
  const { db } = context;
  const spot = await findListing(context, parseInput(listingInput, input));
  const { id, name, status, street, postcode, city, ownerId, ratingCount, ratingSum } = spot;
  const { type, dayPrice, spaces, photoKeys, createdAt } = spot;
  const ahead = await db
    .select(bookingLine)
    .from(bookings)
    .where(and(isAheadAt(context, id), eq(bookings.status, "confirmed")))
    .orderBy(bookings.startsAt)
    .limit(100);
  const [suspension] = await db
    .select({ reason, suspendedAt })
    .from(suspensions)
    .where(eq(suspensions.spotId, id));
  const { houseNumber, declaredAt, sourceUrl } = spotSecrets;
  const [secrets] = await db
    .select({ houseNumber, declaredAt, sourceUrl })
    .from(spotSecrets)
    .where(eq(spotSecrets.spotId, id));
  const [owner] = await db
    .select({ name: users.name, email: users.email, phone: users.phone, since: users.createdAt })
    .from(users)
    .where(eq(users.id, ownerId));
  if (!owner || !secrets) throw new AppError("not_found", "spot", { field: "spot_id" });
  const { reasons, reports, sameAddress } = await readChecks(db, spot);
  const subjects = [id, ...referencesOf(ahead), ...sameAddress.map((other) => other.id)];
  await recordAudit(context, input.actor, { action: "view_listing", area: "support", subjects });
  const withhold = await keyWithholderAt(db, id);
  return {
    listing: { id, name, status, street, postcode, city, ...secrets },
    offer: { type, description: withhold(spot.description), dayPrice, spaces, photoKeys, createdAt },
    rating: ratingCount > 0 ? { count: ratingCount, average: ratingSum / ratingCount } : null,
    owner: { ...owner, listingCount: await db.$count(spots, eq(spots.ownerId, ownerId)) },
    toCheck: reasons,
    reports: reports.map((report) => ({ ...report, message: withhold(report.message) })),
    sameAddress: sameAddress.map((other) => ({ ...other, address: fullAddress(other) })),
    suspension: suspension && { ...suspension, reason: withhold(suspension.reason) },
    bookings: ahead,
  };
}

/** The latest 100. */
export async function listSuspended({ db }: StaffContext, { actor }: StaffInput) {
  requireStaff(actor, "support");
  const suspended = await db
    .select({ ...listingLine, reason, suspendedAt })
    .from(suspensions)
    .innerJoin(spots, eq(spots.id, suspensions.spotId))
    .orderBy(desc(suspendedAt))
    .limit(100);
  const withhold = await keyWithholder(
    db,
    suspended.map(({ id }) => id),
  );
  return suspended.map((listing) => ({ ...listing, reason: withhold(listing.id, listing.reason) }));
}
