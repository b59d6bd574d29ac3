import { desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/lib/auth/tables";
import { normalisePlate } from "@/lib/bookings/plate";
import { bookingEvents, bookings } from "@/lib/bookings/tables";
import { requireStaff } from "@/lib/core/actor";
import { cleanEmail, parseInput, text } from "@/lib/core/input";
import { spotIdOf } from "@/lib/core/links";
import { spots } from "@/lib/listings/tables";
import { disputes, payments, refunds } from "@/lib/payments/tables";
import { transfers } from "@/lib/payouts/tables";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { type BookingLine, bookingLine, referencesOf } from "./booking-by-reference";
import { type ListingLine, listingLine } from "./listing-by-id";

const most = 50;

export const lookUpInput = z.object({
  query: text(500)
    .min(1)
    .describe("A number plate, e-mail address, booking reference or Stripe id, or a spot's id or link."),
});

interface Reading {
  kind: "email" | "stripe_id" | "spot_link" | "plate_or_reference";
  value: string;
  bookings?: SQL;
  earlierPlate?: SQL<string | null>;
  listings?: SQL;
}

export interface LookUp {
  understood: Pick<Reading, "kind" | "value">;
  /** The latest stay first. `earlierPlate` is the one that matched, if the driver has since given another. */
  bookings: (BookingLine & { earlierPlate: string | null })[];
  listings: ListingLine[];
  hasMore: boolean;
}

/** The one search box. It matches whole values only, so nobody can browse through drivers. */
export async function lookUp(context: StaffContext, input: StaffInput<"query">): Promise<LookUp> {
  requireStaff(input.actor, "support");
  const { db } = context;
  const { kind, value, ...where } = read(parseInput(lookUpInput, input).query);
  const booked = await db
    .select({ ...bookingLine, earlierPlate: where.earlierPlate ?? sql<null>`null` })
    .from(bookings)
    .where(where.bookings ?? sql`false`)
    .orderBy(desc(bookings.startsAt), desc(bookings.createdAt))
    .limit(most + 1);
  const listed = await db
    .select(listingLine)
    .from(spots)
    .where(where.listings ?? sql`false`)
    .orderBy(spots.name)
    .limit(most + 1);

  const found = { bookings: booked.slice(0, most), listings: listed.slice(0, most) };
  await recordAudit(context, input.actor, {
    action: "look_up",
    area: "support",
    subjects: [...referencesOf(found.bookings), ...found.listings.map(({ id }) => id)],
    details: { by: kind },
  });
  return { ...found, understood: { kind, value }, hasMore: Math.max(booked.length, listed.length) > most };
}

function read(query: string): Reading {
  const slug = /\/spots\/([\w-]+)/.exec(query)?.[1];
  if (slug) return { kind: "spot_link", value: spotIdOf(slug), listings: eq(spots.id, spotIdOf(slug)) };

  // Also out of "Name <address>", as a mail program copies it.
  const email = /[^\s<>:]+@[^\s<>]+/.exec(cleanEmail(query))?.[0];
  if (email) {
    const owner = sql`(select id from ${users} where email = ${email})`;
    return {
      kind: "email",
      value: email,
      bookings: eq(bookings.email, email),
      listings: inArray(spots.ownerId, owner),
    };
  }

  if (/^[a-z]{2,4}_\w+$/.test(query)) {
    const ids = sql`(
      select booking_id from ${payments} where ${query} in (session_id, payment_intent_id, charge_id)
      union select booking_id from ${refunds} where stripe_refund_id = ${query}
      union select booking_id from ${disputes} where id = ${query}
      union select booking_id from ${transfers} where stripe_transfer_id = ${query})`;
    return { kind: "stripe_id", value: query, bookings: inArray(bookings.id, ids) };
  }

  const value = normalisePlate(query);
  // An erased plate is empty, and so is a query of punctuation alone.
  const bare = sql`nullif(bare_plate(${value}), '')`;
  const changes = sql`${bookingEvents} where kind = 'plate_changed' and bare_plate(details ->> 'from') = ${bare}`;
  const ids = sql`(
    select id from ${bookings} where reference = ${bare} or bare_plate(plate) = ${bare}
    union select booking_id from ${changes})`;
  return {
    kind: "plate_or_reference",
    value,
    bookings: inArray(bookings.id, ids),
    earlierPlate: sql`(
      select details ->> 'from' from ${changes}
        and booking_id = bookings.id and bare_plate(bookings.plate) <> ${bare} limit 1)`,
    listings: eq(spots.id, sql`lower(${bare})`),
  };
}
