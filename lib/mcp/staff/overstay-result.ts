import { z } from "zod";
import { overstayStates } from "@/lib/bookings/overstay/view-overstay";
import type { BookingFile } from "@/lib/staff/support/view-booking";
import { euros, moment } from "./staff-tool";

export const overstaySchema = z.object({
  overstay_id: z.string(),
  state: z.enum(overstayStates).describe("`open`: the owner says that the car is still there."),
  booked_until: moment(),
  last_seen_at: moment().describe("When the owner last said that the car was there."),
  owner_says_left_at: moment().nullable(),
  guest_says_left_at: moment().nullable(),
  price_by_owner: euros("What the extra time costs by the owner's time."),
  price: euros("What counts now: by the guest's time if she gave one, or as support decided."),
  paid: euros(),
  verdict: z.string().nullable(),
});

export const overstayOf = (overstay: BookingFile["overstays"][number]) => ({
  overstay_id: overstay.id,
  state: overstay.state,
  booked_until: overstay.endedAt,
  last_seen_at: overstay.seenAt,
  owner_says_left_at: overstay.goneAt,
  guest_says_left_at: overstay.leftAt,
  price_by_owner: overstay.claim,
  price: overstay.price,
  paid: overstay.paid,
  verdict: overstay.verdict,
});
