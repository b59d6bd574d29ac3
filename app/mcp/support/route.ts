import { serveStaffMcp } from "@/lib/mcp/staff/serve-staff";
import { supportServer } from "@/lib/mcp/staff/support-server";
import { runningPlatform } from "@/lib/platform/context";

const serve = (request: Request) => serveStaffMcp(runningPlatform(), request, supportServer);

export { serve as DELETE, serve as GET, serve as POST };
