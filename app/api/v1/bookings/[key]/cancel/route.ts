import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { appContext } from "@/lib/context/app-context";
import { apiRoute } from "@/lib/web/api";

export const POST = apiRoute<{ key: string }>((input) =>
  cancelBooking(appContext(), { ...input, pass: input.key }),
);
