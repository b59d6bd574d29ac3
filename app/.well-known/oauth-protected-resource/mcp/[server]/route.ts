import { resourceMetadata } from "@/lib/auth/assistants/metadata";
import { roles } from "@/lib/core/actor";
import { runningPlatform } from "@/lib/platform/context";

/** Only for the staff servers. A client that found this for a public one would ask its user to sign in. */
export async function GET(
  _: Request,
  { params }: { params: Promise<{ server: string }> },
): Promise<Response> {
  const { server } = await params;
  const role = roles.find((each) => each === server);
  return role
    ? Response.json(resourceMetadata(runningPlatform(), role))
    : new Response(null, { status: 404 });
}
