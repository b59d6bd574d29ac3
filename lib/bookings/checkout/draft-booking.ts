import { randomUUID } from "node:crypto";
import type { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import type { Language } from "@/lib/core/language";
import { type Cents, toDecimal } from "@/lib/core/money";
import { parseStay, readStay, type StayInput } from "@/lib/core/parse-stay";
import { priceStay } from "@/lib/core/price-stay";
import { partsOf, periodOf, type Stay } from "@/lib/core/stay";
import { terms } from "@/lib/core/terms";
import { findPublishedSpot } from "@/lib/listings/public-spot";
import type { Platform } from "@/lib/platform/context";
import { randomId, randomSecret } from "@/lib/platform/random-id";
import { carriedSearch } from "@/lib/search/search-input";
import { readAccess } from "../booked-place";
import type { BookingRow } from "../tables";
import type { orderInput } from "./checkout-input";

/** Checks an order and freezes its place, price, commission and terms. Nothing is stored yet. */
export async function draftBooking(
  { db, clock, settings }: Pick<Platform, "db" | "clock" | "settings">,
  order: z.output<typeof orderInput> & { language: Language },
  input: StayInput,
): Promise<BookingRow> {
  const now = clock.now();
  const remaining = parseStay(input, now);
  const spot = await findPublishedSpot(db, order.spot_id);
  const access = await readAccess(db, spot.id);
  if (!access) throw new AppError("not_found", "spot");

  const { dayPrice, hourPrice, weekendPrice, weekPrice } = spot;
  const totalOf = (stay: Stay) => priceStay(spot, partsOf(stay)).total;
  // Where a quarter hour that passed over the form would change the price, she buys the hours that she saw.
  const asked = readStay(input, now);
  const isShown = (stay: Stay) => totalOf(stay) === order.expected_total;
  const stay = asked.start_time && !isShown(remaining) && isShown(asked) ? asked : remaining;
  const total = totalOf(stay);
  requireExpectedTotal(total, order.expected_total);
  const { start, end } = periodOf(stay);
  return {
    id: randomUUID(),
    reference: randomId(8).toUpperCase(),
    token: randomSecret(),
    pass: randomSecret(),
    status: "held",
    spotId: spot.id,
    ownerId: spot.ownerId,
    place: access.place,
    stay,
    startsAt: start,
    endsAt: end,
    rates: { dayPrice, hourPrice, weekendPrice, weekPrice },
    total,
    commissionPercent: settings.COMMISSION_PERCENT,
    termsVersion: terms.version,
    email: order.email,
    phone: order.phone ?? null,
    plate: order.plate,
    language: order.language,
    search: carriedSearch(input),
    browserKey: null,
    addressKey: null,
    createdAt: now,
    confirmedAt: null,
    codeShownAt: null,
    cancelledAt: null,
    cancelledBy: null,
  };
}

export function requireExpectedTotal(total: Cents, expected: Cents): void {
  if (total === expected) return;
  throw new AppError("price_changed", "total", {
    field: "expected_total",
    params: { total: toDecimal(total) },
  });
}
