import { appContext } from "@/lib/app-context";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { apiRoute } from "@/lib/web/api";

export const POST = apiRoute<{ key: string }>((input) =>
  cancelBooking(appContext(), { ...input, pass: input.key }),
);
