import { expect, test, vi } from "vitest";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { mailsTo } from "../bookings/support";
import { holdBooking, paidBooking } from "../support/bookings";
import { sandboxContext } from "../support/sandbox";

const operator = "operator@example.com";
const context = sandboxContext({ skipSmtp: true, settings: { OPERATOR_EMAIL: operator } });
const toldOf = async (subject) =>
  (await mailsTo(context, operator)).filter((mail) => mail.subject.includes(subject));

test("an account with Managed Payments on by default takes our checkout", async () => {
  context.sandbox.setConditions({ managedPayments: true });
  expect(await paidBooking(context)).toMatchObject({ status: "confirmed" });
});

test("the operator hears once a day why Stripe refuses checkouts, and nothing of an outage", async () => {
  const refused = () => expect(holdBooking(context)).rejects.toThrow("service_unavailable");
  context.sandbox.setOutage(true);
  await refused();
  expect(await toldOf("Stripe")).toEqual([]);

  context.sandbox.recover();
  const { createSession } = context.stripe;
  const spy = vi.spyOn(context.stripe, "createSession");
  spy.mockImplementation((request) => createSession({ ...request, language: "nl-BE" }));
  await refused();
  await refused();
  spy.mockRestore();
  expect(await toldOf("Stripe")).toMatchObject([{ text: expect.stringMatching(/\(locale, req_\w+\)/) }]);
});

test("a refused refund reaches the operator with Stripe's own words and the request's id", async () => {
  const booking = await paidBooking(context);
  const { createRefund } = context.stripe;
  vi.spyOn(context.stripe, "createRefund").mockImplementationOnce((request) =>
    createRefund({ ...request, amount: 99_999 }),
  );
  await cancelBooking(context, booking);
  expect(await toldOf(booking.reference)).toMatchObject([
    { text: expect.stringMatching(/Stripe says: .+ \(.*req_\w+\)/) },
  ]);
});
