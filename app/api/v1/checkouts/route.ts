import { appContext } from "@/lib/app-context";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { apiRoute } from "@/lib/web/api";
import { clientAddress } from "@/lib/web/client-address";

export const POST = apiRoute(
  (input, { headers }) =>
    startCheckout(appContext(), input, {
      address: clientAddress(headers),
      idempotencyKey: headers.get("idempotency-key"),
    }),
  { status: 201 },
);
