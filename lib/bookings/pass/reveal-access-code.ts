import { AppError } from "@/lib/core/app-error";
import { formatInstant } from "@/lib/core/format-stay";
import { languageOf } from "@/lib/core/language";
import type { Store } from "@/lib/platform/context";
import { currentAccess } from "../booked-place";
import { giveUpMove } from "../checkout/end-hold";
import { updateBooking, withPass } from "../find-booking";
import { recordEvent } from "../record-event";
import { requireAccess } from "../terms";
import { codeWindow } from "../visits";

/** Shows the code, which ends free cancellation and moving. Only the website's pass may call this. */
export function revealAccessCode(
  context: Store,
  input: { pass: unknown; language?: unknown },
): Promise<{ code: string; validUntil: Date }> {
  return withPass(context, input.pass, async (store, booking) => {
    const now = store.clock.now();
    requireAccess(booking, now);
    const { accessCode } = await currentAccess(store.db, booking, now);
    if (!accessCode) throw new AppError("not_found", "access_code");
    const window = codeWindow(booking, now);
    if (!window) throw new AppError("invalid_input", "stay_ended");
    if (now < window.start) {
      const from = formatInstant(window.start, languageOf(input.language) ?? booking.language);
      throw new AppError("invalid_input", "code_too_early", { params: { from } });
    }
    if (!booking.codeShownAt) {
      await giveUpMove(store, booking);
      await updateBooking(store.db, booking, { codeShownAt: now });
      await recordEvent(store, booking.id, "code_shown");
    }
    return { code: accessCode, validUntil: window.end };
  });
}
