import { appContext } from "@/lib/app-context";
import { accessBy } from "@/lib/bookings/messages/thread-access";
import { threadVersion } from "@/lib/bookings/messages/view-thread";
import { apiRoute } from "@/lib/web/api";
import { currentActor } from "@/lib/web/session";

export const GET = apiRoute<{ thread: string }>(async ({ thread }) => ({
  version: await threadVersion(appContext(), accessBy(thread, await currentActor())),
}));
