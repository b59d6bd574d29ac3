import { randomUUID } from "node:crypto";
import { and, desc, eq, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { formatDay, formatStay } from "@/lib/core/format-stay";
import { emailInput, languageInput, parseInput, type RawInput } from "@/lib/core/input";
import { passPath } from "@/lib/core/links";
import type { Platform } from "@/lib/platform/context";
import { type MailContext, sendMail } from "@/lib/platform/mail";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { translator } from "@/lib/platform/translator";
import { bookings } from "../tables";

const findInput = z.object({ email: emailInput, language: languageInput });
const linksOrder = findInput.extend({ requestId: z.uuid() });

export const bookingLinksJob = defineJob("mail-booking-links", linksOrder);

const perAddress: RateRule = { name: "find-bookings-address", limit: 10, windowSeconds: 3600, shared: true };
const perEmail: RateRule = { name: "find-bookings-email", limit: 3, windowSeconds: 3600, shared: true };

const mostLinks = 50;

/** Does the same work for a known and an unknown address. Only the job looks, so not even the time tells. */
export async function findMyBookings(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: RawInput<typeof findInput>,
  caller: { address: string },
): Promise<void> {
  const { email, language } = parseInput(findInput, input);
  await limitRate(context, perAddress, caller.address);
  await limitRate(context, perEmail, email);
  await enqueue(context.db, bookingLinksJob, { email, language, requestId: randomUUID() });
}

/** An address without bookings gets no mail, so that nobody can have us write to a stranger. */
export async function mailBookingLinks(
  context: Pick<Platform, "db"> & MailContext,
  { email, language, requestId }: z.output<typeof linksOrder>,
): Promise<void> {
  const found = await context.db
    .select()
    .from(bookings)
    .where(and(eq(bookings.email, email), isNotNull(bookings.confirmedAt)))
    .orderBy(desc(bookings.endsAt))
    .limit(mostLinks);
  if (found.length === 0) return;
  const t = translator(language);
  await sendMail(context, {
    id: `links:${requestId}`,
    to: email,
    language,
    subject: t("bookingMail.links.subject"),
    heading: t("bookingMail.links.subject"),
    paragraphs: [t("bookingMail.links.body")],
    links: found.map(({ place, stay, status, pass, lastDay }) => ({
      label: t("bookingMail.links.label", {
        spot: place.name,
        stay: formatStay(stay, language),
        status: status === "confirmed" && lastDay ? "stopped" : status,
        lastDay: formatDay(lastDay ?? stay.to, language),
      }),
      url: context.settings.PUBLIC_URL + passPath(language, pass),
    })),
    notes: [t("bookingMail.links.notYou")],
  });
}
