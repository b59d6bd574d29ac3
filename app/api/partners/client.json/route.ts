import { clientMetadata, clientMetadataUrl } from "@/lib/partners/sign-in";
import { publicContext } from "@/lib/public-context";

export const dynamic = "force-dynamic";

export function GET() {
  const { settings } = publicContext();
  const client_id = clientMetadataUrl(settings);
  if (!client_id) return new Response(null, { status: 404 });
  return Response.json({ client_id, application_type: "native", ...clientMetadata(settings) });
}
