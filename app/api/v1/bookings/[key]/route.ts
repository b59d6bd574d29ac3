import { getBooking } from "@/lib/bookings/get-booking";
import { appContext } from "@/lib/context/app-context";
import { apiRoute } from "@/lib/web/api";

export const GET = apiRoute<{ key: string }>((input) => getBooking(appContext(), input));
