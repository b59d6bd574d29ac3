import { appContext } from "@/lib/app-context";
import { moveBooking } from "@/lib/bookings/changes/move-booking";
import { apiRoute } from "@/lib/web/api";

export const POST = apiRoute<{ key: string }>(
  (input) => moveBooking(appContext(), { ...input, pass: input.key }),
  { statusFor: (answer) => ("checkout_url" in answer ? 201 : 200) },
);
