import { appContext } from "@/lib/app-context";
import { viewCasePhoto } from "@/lib/staff/support/case-thread";
import { privatePhotoResponse } from "@/lib/web/private-photo";
import { currentActor } from "@/lib/web/session";

export async function GET(request: Request, route: { params: Promise<{ reference: string; id: string }> }) {
  const { reference, id } = await route.params;
  const actor = await currentActor();
  return privatePhotoResponse(request, viewCasePhoto(appContext(), { actor, reference, message_id: id }));
}
