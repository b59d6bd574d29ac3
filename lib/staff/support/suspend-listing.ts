import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { ownerContact } from "@/lib/auth/users";
import { cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { hasOpenCase } from "@/lib/bookings/is-share-frozen";
import { type BookingRow, bookings } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { text } from "@/lib/core/input";
import { pagePath } from "@/lib/core/links";
import { type Cents, totalOf } from "@/lib/core/money";
import { keyWithholderAt } from "@/lib/listings/key-withholder";
import { spots } from "@/lib/listings/tables";
import { readHeldBack, readRefundable } from "@/lib/payments/refundable";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { MailContext } from "@/lib/platform/mail";
import { sendMail } from "@/lib/platform/mail";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { translator } from "@/lib/platform/translator";
import { defineAction, type Plan } from "../define-action";
import { suspensions } from "../tables";
import type { Effect } from "../wording";
import { referencesOf } from "./booking-by-reference";
import { planCancelledDays } from "./cancel-days";
import { planMonthlyEnd } from "./end-monthly";
import { findListing, isAheadAt, listingInput, lockListing } from "./listing-by-id";
import { planClosing } from "./listing-checks";
import { isPartlyUsed } from "./refund-driver";

export const suspendListing = defineAction({
  name: "suspend_listing",
  role: "support",
  input: listingInput.extend({
    reason: text(500)
      .min(1)
      .describe("Mailed to the owner, so it must not say or hint who reported the listing."),
    future_bookings: z
      .enum(["keep", "cancel"])
      .describe(
        "`cancel` refunds each in full, also one under way. A weekly or monthly stay that has begun loses and is refunded only its remaining days. With `keep`, a monthly stay ends after its paid months.",
      ),
  }),
  async lock(context, input) {
    // Bookings before their spot, as everywhere. One that slips in between changes the effect.
    await context.db
      .select({ id: bookings.id })
      .from(bookings)
      .where(isAheadAt(context, input.spot_id))
      .orderBy(bookings.id)
      .for("no key update");
    await lockListing(context, input);
  },
  async plan(context, input) {
    const { db, clock } = context;
    const { id: spotId, name, status } = await findListing(context, input);
    if (status === "suspended") throw new AppError("invalid_input", "already_suspended");
    const { reason, future_bookings } = input;
    const closing = await planClosing(context, spotId, "suspended");
    if (closing.reporters.some((email) => reason.toLowerCase().includes(email)))
      throw new AppError("invalid_input", "names_reporter", { field: "reason" });
    const ahead = await db
      .select()
      .from(bookings)
      .where(and(isAheadAt(context, spotId), eq(bookings.status, "confirmed")))
      .orderBy(bookings.startsAt, bookings.id);
    const cancelled = future_bookings === "cancel" ? ahead : [];
    const endings: Ending[] = [];
    for (const booking of cancelled) endings.push(await planEnding(context, booking, reason));
    const renewing = ahead.filter(
      ({ stay, lastDay }) => future_bookings === "keep" && stay.monthly && !lastDay,
    );

    return {
      subjects: [spotId, ...referencesOf(cancelled)],
      details: {
        amount: cancelled.length > 0 ? totalOf(endings) : null,
      },
      effects: [
        { kind: "listing_suspended", values: { name } },
        { kind: "owner_told_why" },
        ...endings.flatMap(({ effects }) => effects),
        cancelled.length === 0 && { kind: "bookings_stand", values: { count: ahead.length } },
        ...renewing.map(({ reference }): Effect => ({ kind: "not_renewed", values: { reference } })),
        ...closing.effects,
      ],
      async apply(actor) {
        await db
          .update(spots)
          .set({ status: "suspended", updatedAt: clock.now() })
          .where(eq(spots.id, spotId));
        await db
          .insert(suspensions)
          .values({ spotId, earlierStatus: status, reason, suspendedAt: clock.now() });
        for (const { apply } of endings) await apply(actor);
        await closing.apply();
        await queueListingMail(db, spotId);
      },
    };
  },
});

type Ending = Pick<Plan, "effects" | "apply"> & { amount: Cents };

/** Months of parking that went well are not refunded because the spot fails today. */
async function planEnding(store: Store, booking: BookingRow, reason: string): Promise<Ending> {
  const { id, reference, stay } = booking;
  const values = { reference };
  const caseStaysOpen: Effect | false = (await hasOpenCase(store.db, id)) && {
    kind: "case_stays_open",
    values,
  };
  if (isPartlyUsed(booking, store.clock.now())) {
    const { effects, details, apply } = stay.monthly
      ? await planMonthlyEnd(store, booking, { when: "now", reason })
      : await planCancelledDays(store, booking, { reason });
    return { amount: Number(details?.amount), effects: [...effects, caseStaysOpen], apply };
  }
  const heldBack = await readHeldBack(store.db, id);
  const amount = (await readRefundable(store.db, id)) + heldBack;
  return {
    amount,
    effects: [
      { kind: "cancelled_and_refunded", amount, values },
      heldBack > 0 && { kind: "refund_waits_for_dispute", amount: heldBack, values },
      caseStaysOpen,
    ],
    apply: (actor) => cancelWithFullRefund(store, { actor, booking_id: id, reason }),
  };
}

export const reinstateListing = defineAction({
  name: "reinstate_listing",
  role: "support",
  input: listingInput,
  lock: lockListing,
  async plan(context, input) {
    const { db, clock } = context;
    const { id, name } = await findListing(context, input);
    const [suspension] = await db.select().from(suspensions).where(eq(suspensions.spotId, id));
    if (!suspension) throw new AppError("invalid_input", "not_suspended");
    const status = suspension.earlierStatus;
    return {
      subjects: [id],
      effects: [{ kind: "listing_reinstated", values: { name, status } }, { kind: "owner_told" }],
      basis: suspension.suspendedAt,
      async apply() {
        await db.update(spots).set({ status, updatedAt: clock.now() }).where(eq(spots.id, id));
        await db.delete(suspensions).where(eq(suspensions.spotId, id));
        await queueListingMail(db, id);
      },
    };
  },
});

export const listingMailJob = defineJob("mail-listing-status", z.object({ spotId: z.string() }));

function queueListingMail(db: Database, spotId: string): Promise<void> {
  return enqueue(db, listingMailJob, { spotId }, { key: `listing-status:${spotId}` });
}

/** Tells the owner that her spot is suspended and why, or that it no longer is. */
export async function mailListingStatus(
  context: Store & MailContext,
  { spotId }: { spotId: string },
): Promise<void> {
  const [row] = await context.db
    .select({ spot: spots, reason: suspensions.reason })
    .from(spots)
    .leftJoin(suspensions, eq(suspensions.spotId, spots.id))
    .where(eq(spots.id, spotId));
  const owner = row && (await ownerContact(context.db, { ownerId: row.spot.ownerId, place: row.spot }));
  if (!owner) return;
  const { spot } = row;
  const withhold = await keyWithholderAt(context.db, spotId);
  const reason = withhold(row.reason);
  const { language } = owner;
  const t = translator(language);
  const news = reason === null ? "reinstated" : "suspended";
  const subject = t(`listingStatusMail.${news}.subject`, { spot: spot.name });
  await sendMail(context, {
    id: `${news}:${spotId}:${spot.updatedAt.getTime()}`,
    to: owner.email,
    language,
    subject,
    heading: subject,
    paragraphs: [t(`listingStatusMail.${news}.body`)],
    facts: reason === null ? [] : [{ label: t("listingStatusMail.reason"), value: reason }],
    button: {
      label: t("navigation.mySpots"),
      url: context.settings.PUBLIC_URL + pagePath(language, "/owner"),
    },
  });
}
