import { identify } from "@/lib/auth/sessions";
import { sendMessage } from "@/lib/bookings/messages/send-message";
import { reportOverstay } from "@/lib/bookings/overstay/report-overstay";
import { addDays, dayMs, today } from "@/lib/core/brussels-time";
import { reportListing } from "@/lib/listings/checks/report-listing";
import { previewCalendar, saveCalendar } from "@/lib/owners/linked-calendars/link-calendar";
import { setHolidays } from "@/lib/owners/linked-calendars/public-holidays";
import { addPasskey, beginAdding } from "@/lib/staff/passkeys/own-passkeys";
import { paidBooking } from "../support/bookings";
import { allDay, calendarFile, startProvider } from "../support/calendar-provider";
import { plainPhoto } from "../support/owner-listings";
import { passkeyDevice } from "../support/passkey-device";
import { addSpot } from "../support/spots";

/** A car that is still there, with a photo of it and a next driver who waits. Gives its driver's pass. */
export async function overstay(context, actor) {
  const now = context.clock.now();
  const spot = await addSpot(context, { ownerId: actor.userId });
  context.clock.set(new Date(now.getTime() - 2 * dayMs));
  const { id: booking_id, pass } = await paidBooking(context, { spot, from: addDays(today(now), -1) });
  context.clock.set(now);
  await paidBooking(context, { spot, from: today(now) });
  await reportOverstay(context, { actor, booking_id });
  await sendMessage(context, { actor, booking_id, text: "Still there", photo: await plainPhoto() });
  await reportListing(
    context,
    {
      spot_id: spot.id,
      reason: "other",
      message: "Too narrow",
      email: "reporter@example.com",
      language: "fr",
    },
    { address: "192.0.2.1" },
  );
  return pass;
}

/** A spot that her own calendar and the holidays close, so that the calendar's sealed address is stored. */
export async function linkCalendar(context, actor) {
  const hers = { actor, spot_id: (await addSpot(context, { ownerId: actor.userId })).id };
  const provider = await startProvider();
  const { address } = provider.publish(calendarFile(allDay(addDays(today(context.clock.now()), 4))));
  const calendar_id = await previewCalendar(context, { ...hers, address, counts: "all" });
  await saveCalendar(context, { actor, calendar_id });
  await setHolidays(context, { ...hers, closed: "on" });
  await provider.close();
}

export async function makePasskey(context, cookie) {
  const actor = await identify(context, new Headers({ cookie }));
  const created = passkeyDevice(context.settings.PUBLIC_URL).create(await beginAdding(context, { actor }));
  await addPasskey(context, { actor, created, name: "Phone" });
}
