import { publicContext } from "@/lib/context/public-context";
import { createSearchServer } from "@/lib/mcp/search/search-server";
import { serveMcp } from "@/lib/mcp/serve-http";

function serve(request: Request): Promise<Response> {
  const context = publicContext();
  return serveMcp(context, request, () => createSearchServer(context));
}

export { serve as DELETE, serve as GET, serve as POST };
