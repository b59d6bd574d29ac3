import { appContext } from "@/lib/app-context";
import { receiveWebhook } from "@/lib/bookings/receive-webhook";
import { fallbackLanguage } from "@/lib/core/language";
import { problemResponse, readBody } from "@/lib/web/api";

/** An event carries a whole Stripe object, which can outgrow the limit of the public API. */
const maxEventBytes = 1024 * 1024;

/** Anything but a 200 makes Stripe send the event again. */
export async function POST(request: Request): Promise<Response> {
  try {
    const body = await (await readBody(request, maxEventBytes)).text();
    await receiveWebhook(appContext(), { body, signature: request.headers.get("stripe-signature") });
    return Response.json({ received: true });
  } catch (error) {
    return problemResponse(error, fallbackLanguage);
  }
}
