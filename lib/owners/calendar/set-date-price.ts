import { userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { daysBetween, today } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { readStay, type StayInput } from "@/lib/core/parse-stay";
import type { Stay } from "@/lib/core/stay";
import { comingDatePrices, maxDatePrices, withDatePrice } from "@/lib/listings/date-prices";
import { checkListing } from "@/lib/listings/listing";
import type { Store } from "@/lib/platform/context";
import { findOwnSpot, lockChosenSpots, type SpotChoice, withOwnerLock } from "../own-spots";
import { saveListings } from "../save-listings";
import { calendarDays } from "./closed-days";

type DaysInput = SpotChoice & Pick<StayInput, "from" | "to">;

/** Gives days their own price, for bookings from now on. */
export async function setDatePrice(
  context: Store,
  input: DaysInput & { day_price?: unknown },
): Promise<{ days: Stay; price: Cents }> {
  const { values, problems } = checkListing({ day_price: input.day_price });
  const price = values.day_price;
  if (!price) throw problems[0];
  return { days: await changeDatePrices(context, input, price), price };
}

export function removeDatePrice(context: Store, input: DaysInput): Promise<Stay> {
  return changeDatePrices(context, input, null);
}

function changeDatePrices(context: Store, input: DaysInput, price: Cents | null): Promise<Stay> {
  const [now, ownerId] = [context.clock.now(), userIdOf(input.actor)];
  return withOwnerLock(context, ownerId, async (store) => {
    const spotIds = await lockChosenSpots(store.db, input);
    const days = parseDays(input, now);
    const listings = [];
    for (const id of spotIds) {
      const { reference, datePrices } = await findOwnSpot(store, input.actor, id);
      const date_prices = withDatePrice(comingDatePrices(datePrices, today(now)), days, price);
      if (date_prices.length > maxDatePrices)
        throw new AppError("invalid_input", "listing_dates_many", { params: { max: maxDatePrices } });
      listings.push({ reference, date_prices });
    }
    await saveListings(store, { ownerId, listings });
    return days;
  });
}

function parseDays({ from, to }: DaysInput, now: Date): Stay {
  const days = readStay({ from, to }, now);
  if (days.from < today(now)) throw new AppError("start_in_past", "closure", { field: "from" });
  if (days.to < days.from) throw new AppError("end_before_start", "closure", { field: "to" });
  if (daysBetween(today(now), days.to) > calendarDays)
    throw new AppError("too_far_ahead", "date_price", { field: "to", params: { daysAhead: calendarDays } });
  return days;
}
