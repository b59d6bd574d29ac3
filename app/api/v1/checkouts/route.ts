import { appContext } from "@/lib/app-context";
import { checkoutFields, startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { apiRoute } from "@/lib/web/api";
import { clientAddress } from "@/lib/web/client-address";
import { ignoredFields } from "@/lib/web/ignored-fields";

export const POST = apiRoute(
  async (input, { headers }) => ({
    ...(await startCheckout(appContext(), input, {
      address: clientAddress(headers),
      idempotencyKey: headers.get("idempotency-key"),
    })),
    ...ignoredFields(input, checkoutFields),
  }),
  { status: 201 },
);
