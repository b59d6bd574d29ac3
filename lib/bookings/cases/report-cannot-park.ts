import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, type RawInput, text } from "@/lib/core/input";
import { languageOf } from "@/lib/core/language";
import { terms } from "@/lib/core/terms";
import type { Platform } from "@/lib/platform/context";
import { findByPass, withPass } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { isReportable } from "../terms";
import { type Alternatives, findAlternatives } from "./find-alternatives";
import { openCase } from "./open-case";
import { parkingProblems } from "./problems-and-findings";

type Context = Pick<Platform, "db" | "clock" | "settings">;
type PassInput = { pass: unknown; language?: unknown };

export const reportInput = z.object({ problem: z.enum(parkingProblems), message: optional(text(1000)) });

/** Opens a case, which freezes the owner's share, and tells owner and staff. */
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
    const about = await openCase(store, booking, report);
    if (!about) return;
    await queueMail(store, { bookingId, kind: "owner_case", about });
    await queueMail(store, { bookingId, kind: "case_received", about });
  });
  return listAlternatives(context, input);
}

/** The nearest other spots that are free for the time that she needs, as they stand right now. */
export async function listAlternatives(context: Context, input: PassInput): Promise<Alternatives> {
  const booking = await findByPass(context.db, input.pass);
  return findAlternatives(context, { ...booking, language: languageOf(input.language) ?? booking.language });
}
