import { serveStaffMcp } from "@/lib/mcp/staff/serve-staff";
import { createSupportServer } from "@/lib/mcp/staff/support-server";
import { runningPlatform } from "@/lib/platform/context";

const serve = (request: Request) => serveStaffMcp(runningPlatform(), request, "support", createSupportServer);

export { serve as DELETE, serve as GET, serve as POST };
