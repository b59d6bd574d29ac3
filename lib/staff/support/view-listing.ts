import { and, desc, eq } from "drizzle-orm";
import { ownerContact } from "@/lib/auth/users";
import { bookings } from "@/lib/bookings/tables";
import { requireStaff } from "@/lib/core/actor";
import { parseInput } from "@/lib/core/input";
import { keyWithholder, keyWithholderAt } from "@/lib/listings/key-withholder";
import { spots } from "@/lib/listings/tables";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { suspensions } from "../tables";
import { bookingLine, referencesOf } from "./booking-by-reference";
import { findListing, isAheadAt, listingInput, listingLine } from "./listing-by-id";

const { reason, suspendedAt } = suspensions;

/** A listing with its owner and the next 100 bookings that a suspension would touch. */
export async function viewListing(context: StaffContext, input: StaffInput<"spot_id">) {
  requireStaff(input.actor, "support");
  const { db } = context;
  const spot = await findListing(context, parseInput(listingInput, input));
  const { id, name, status, street, postcode, city, ownerId, ratingCount, ratingSum } = spot;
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
  const subjects = [id, ...referencesOf(ahead)];
  await recordAudit(context, input.actor, { action: "view_listing", area: "support", subjects });
  const withhold = await keyWithholderAt(db, id);
  return {
    listing: { id, name, status, street, postcode, city },
    rating: ratingCount > 0 ? { count: ratingCount, average: ratingSum / ratingCount } : null,
    ownerEmail: (await ownerContact(db, { ownerId, place: spot }))?.email,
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
