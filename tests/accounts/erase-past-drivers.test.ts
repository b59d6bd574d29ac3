import { expect, test } from "vitest";
import { erasePastDrivers } from "@/lib/accounts/erase-person";
import { paidBooking, reload } from "../support/bookings";
import { sandboxContext } from "../support/sandbox";

const context = sandboxContext();

test("400 days after a stay its plate and contact details go, and its amounts stay", async () => {
  const order = { email: "driver@example.com", phone: "0470 00 00 00" };
  const earlier = await paidBooking(context, order);
  const later = await paidBooking(context, { ...order, from: "2027-04-24" });
  context.clock.set(earlier.endsAt);
  context.clock.advance({ days: 400, minutes: 1 });
  await erasePastDrivers(context);
  expect(await reload(context, earlier)).toMatchObject({ email: "", phone: null, plate: "", total: 1200 });
  expect(await reload(context, later)).toMatchObject({ ...order, plate: later.plate, pass: later.pass });
});
