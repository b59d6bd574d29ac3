import { appContext } from "@/lib/app-context";
import { stopMonthly } from "@/lib/bookings/monthly/stop-monthly";
import { apiRoute } from "@/lib/web/api";

export const POST = apiRoute<{ key: string }>((input) =>
  stopMonthly(appContext(), { ...input, pass: input.key }),
);
