import { publicContext } from "@/lib/context/public-context";
import { createCatalogServer } from "@/lib/mcp/catalog/catalog-server";
import { serveMcp } from "@/lib/mcp/serve-http";

function serve(request: Request): Promise<Response> {
  const context = publicContext();
  return serveMcp(context, request, () => createCatalogServer(context));
}

export { serve as DELETE, serve as GET, serve as POST };
