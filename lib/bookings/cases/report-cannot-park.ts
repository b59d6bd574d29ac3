import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, type RawInput, text } from "@/lib/core/input";
import { languageOf } from "@/lib/core/language";
import { terms } from "@/lib/core/terms";
import { withoutKeys } from "@/lib/core/withhold";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Platform } from "@/lib/platform/context";
import { readAccess } from "../booked-place";
import { findByPass, withPass } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import { isReportable } from "../terms";
import { type Alternatives, findAlternatives } from "./find-alternatives";
import { parkingProblems } from "./problems-and-findings";
import { supportCases } from "./tables";

type Context = Pick<Platform, "db" | "clock" | "settings">;
type PassInput = { pass: unknown; language?: unknown };

export const reportInput = z.object({ problem: z.enum(parkingProblems), message: optional(text(1000)) });

/** Opens a case, which freezes the owner's share, and tells owner and staff. A booking has one open case. */
export async function reportCannotPark(
  context: Context,
  input: PassInput & RawInput<typeof reportInput>,
): Promise<Alternatives> {
  const report = parseInput(reportInput, input);
  await withPass(context, input.pass, async (store, booking) => {
    const now = store.clock.now();
    const bookingId = booking.id;
    if (!isReportable(booking, now)) {
      const reason = booking.status === "cancelled" ? "booking_cancelled" : "report_too_late";
      throw new AppError("invalid_input", reason, { params: { hours: terms.reportHoursAfterEnd } });
    }
    // A code that she was never shown stays in, or her own copy of the message would tell her that she guessed it.
    const access = booking.codeShownAt && (await readAccess(store.db, booking.spotId));
    const message = report.message && withoutKeys(report.message, access?.accessCode ?? null);
    const [opened] = await store.db
      .insert(supportCases)
      .values({ ...report, message, bookingId, openedAt: now })
      .onConflictDoNothing()
      .returning({ id: supportCases.id });
    if (!opened) return;
    await recordEvent(store, bookingId, "case_opened", { problem: report.problem });
    await raiseAlert(store, {
      kind: "cannot_park",
      key: opened.id,
      bookingId,
      details: { cause: report.problem },
    });
    await queueMail(store, { bookingId, kind: "owner_case", about: opened.id });
    await queueMail(store, { bookingId, kind: "case_received", about: opened.id });
  });
  return listAlternatives(context, input);
}

/** The nearest other spots that are free for the rest of the stay, as they stand right now. */
export async function listAlternatives(context: Context, input: PassInput): Promise<Alternatives> {
  const booking = await findByPass(context.db, input.pass);
  return findAlternatives(context, { ...booking, language: languageOf(input.language) ?? booking.language });
}
