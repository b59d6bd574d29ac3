import { appContext } from "@/lib/app-context";
import { getBooking } from "@/lib/bookings/get-booking";
import { apiRoute } from "@/lib/web/api";

export const GET = apiRoute<{ key: string }>((input) => getBooking(appContext(), input));
