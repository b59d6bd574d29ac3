import { eq } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { users } from "@/lib/auth/tables";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { changePlate } from "@/lib/bookings/changes/change-plate";
import { sendReminders } from "@/lib/bookings/mail/send-reminders";
import { translator } from "@/lib/platform/translator";
import { paidBooking } from "../support/bookings";
import { describeWith } from "../support/describe-with";
import { runJobs } from "../support/jobs";
import { freePorts } from "../support/ports";
import { sandboxContext } from "../support/sandbox";
import { startMailpit } from "../support/servers";
import { addSpot } from "../support/spots";
import { support } from "./support";

describeWith("Mailpit", "a booking's mail", () => {
  let [port, mailpit] = [0, null];
  const context = sandboxContext(async () => {
    port = await freePorts(2);
    return { settings: { SMTP_URL: `smtp://127.0.0.1:${port + 1}` } };
  });
  afterAll(() => mailpit?.stop());
  const read = async (path) => (await fetch(`${mailpit.url}/api/v1/${path}`)).json();

  test("waits out a long outage, and then each kind arrives once, as HTML and text, in its reader's language", async () => {
    const spot = await addSpot(context, { accessCode: "OPEN-SESAME" });
    await context.db.update(users).set({ language: "nl" }).where(eq(users.id, spot.ownerId));
    const booking = await paidBooking(context, {
      spot,
      language: "fr",
      start_time: "13:00",
      end_time: "18:00",
    });
    // By default the queue would give up after 25 tries, which take four days.
    for (let tries = 0; tries < 30; tries++)
      expect(await runJobs(context, { retries: true, mayFail: true })).toHaveLength(2);
    mailpit = await startMailpit({ port });

    await changePlate(context, { ...booking, plate: "OTHER" });
    for (const instant of ["2027-04-21T11:00:00Z", "2027-04-22T15:30:00Z"]) {
      context.clock.set(instant);
      await sendReminders(context);
      await runJobs(context, { retries: true });
    }
    await reportCannotPark(context, { ...booking, problem: "occupied" });
    await cancelWithFullRefund(context, { actor: support, booking_id: booking.id });
    await runJobs(context);

    const mails = await Promise.all((await read("messages")).messages.map(({ ID }) => read(`message/${ID}`)));
    const readers = [
      [
        booking.email,
        "fr",
        [
          "confirmation",
          "start_reminder",
          "end_reminder",
          "change",
          "case_received",
          "cancellation",
          "refund",
        ],
      ],
      ["owner@example.com", "nl", ["owner_booking", "owner_change", "owner_case", "owner_cancellation"]],
    ];
    expect(mails).toHaveLength(11);
    for (const [address, language, kinds] of readers)
      for (const kind of kinds) {
        const heading = translator(language)(`bookingMail.${kind}.heading`);
        const mail = mails.find(
          ({ To, Text }) => To[0].Address === address && Text.split(/\r?\n/)[0] === heading,
        );
        expect(mail?.Text, kind).toContain(booking.reference);
        for (const part of [`lang="${language}"`, heading, booking.reference])
          expect(mail.HTML).toContain(part);
        expect(mail.Text + mail.HTML).not.toContain("OPEN-SESAME");
      }
  });
});
