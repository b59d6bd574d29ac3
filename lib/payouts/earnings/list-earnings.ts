import { and, desc, eq, inArray, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { bookings } from "@/lib/bookings/tables";
import { numeric } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import type { Stay } from "@/lib/core/stay";
import type { Database } from "@/lib/platform/database";
import { type TransferRow, transfers } from "../tables";
import { bookingFigures } from "./booking-figures";
import type { Forecast, Outlook } from "./forecast";

export type PayoutState =
  | Outlook
  /** `netted` was kept back for another booking's refund, and `takenBack` was refunded after this payout. */
  | { state: "paid"; at: Date; netted: Cents; takenBack: Cents }
  | { state: "sending" | "refunded" | "given_up" };

export interface Earning {
  reference: string;
  spot: string;
  stay: Stay;
  share: Cents;
  payout: PayoutState;
}

const pageSize = 20;
const pageInput = numeric(z.int().min(1).max(1_000_000)).catch(1);

/** Her paid bookings, latest stay first and a page at a time. */
export async function listEarnings(db: Database, ownerId: string, forecast: Forecast, wanted: unknown) {
  const hers = and(eq(bookings.ownerId, ownerId), isNotNull(bookings.confirmedAt));
  const pages = Math.max(1, Math.ceil((await db.$count(bookings, hers)) / pageSize));
  const page = Math.min(pageInput.parse(wanted), pages);
  const shown = await db
    .select({ id: bookings.id, reference: bookings.reference, place: bookings.place, stay: bookings.stay })
    .from(bookings)
    .where(hers)
    .orderBy(desc(bookings.endsAt), bookings.reference)
    .limit(pageSize)
    .offset((page - 1) * pageSize);
  const ids = shown.map(({ id }) => id);
  const figures = await db.select().from(bookingFigures(db, "quarter", inArray(bookings.id, ids)));
  const sent = await db
    .select()
    .from(transfers)
    .where(inArray(transfers.bookingId, ids))
    .orderBy(desc(transfers.updatedAt));

  const earnings = shown.map(({ id, reference, place, stay }): Earning => {
    const booking = { reference, spot: place.name, stay };
    if (forecast.givenUp.includes(id)) return { ...booking, share: 0, payout: { state: "given_up" } };
    const share = figures.reduce((sum, row) => sum + (row.bookingId === id ? row.share : 0), 0);
    const own = sent.filter(({ bookingId }) => bookingId === id);
    return { ...booking, share, payout: forecast.outlooks.get(id) ?? settled(share, own) };
  });
  return { earnings, page, pages };
}

function settled(share: Cents, latestFirst: TransferRow[]): PayoutState {
  if (latestFirst.some(({ status }) => status === "queued")) return { state: "sending" };
  const paid = latestFirst.filter(({ status }) => status === "paid");
  if (!paid[0]) return { state: "refunded" };
  const total = (part: "amount" | "netted") => paid.reduce((sum, transfer) => sum + transfer[part], 0);
  const netted = total("netted");
  return { state: "paid", at: paid[0].updatedAt, netted, takenBack: total("amount") + netted - share };
}
