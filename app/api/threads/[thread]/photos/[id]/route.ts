import { appContext } from "@/lib/app-context";
import { accessBy } from "@/lib/bookings/messages/thread-access";
import { viewMessagePhoto } from "@/lib/bookings/messages/view-thread";
import { privatePhotoResponse } from "@/lib/web/private-photo";
import { currentActor } from "@/lib/web/session";

export async function GET(request: Request, route: { params: Promise<{ thread: string; id: string }> }) {
  const { thread, id } = await route.params;
  const access = accessBy(thread, await currentActor());
  return privatePhotoResponse(request, viewMessagePhoto(appContext(), { ...access, message_id: id }));
}
