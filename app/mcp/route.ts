import { createSearchServer } from "@/lib/mcp/search/search-server";
import { serveMcp } from "@/lib/mcp/serve-http";
import { publicContext } from "@/lib/public-context";

function serve(request: Request): Promise<Response> {
  const context = publicContext();
  return serveMcp(context, request, () => createSearchServer(context));
}

export { serve as DELETE, serve as GET, serve as POST };
