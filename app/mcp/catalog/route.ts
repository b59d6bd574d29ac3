import { createCatalogServer } from "@/lib/mcp/catalog/catalog-server";
import { serveMcp } from "@/lib/mcp/serve-http";
import { publicContext } from "@/lib/public-context";

function serve(request: Request): Promise<Response> {
  const context = publicContext();
  return serveMcp(context, request, () => createCatalogServer(context));
}

export { serve as DELETE, serve as GET, serve as POST };
