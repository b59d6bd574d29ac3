import { financeServer } from "@/lib/mcp/staff/finance-server";
import { serveStaffMcp } from "@/lib/mcp/staff/serve-staff";
import { runningPlatform } from "@/lib/platform/context";

const serve = (request: Request) => serveStaffMcp(runningPlatform(), request, financeServer);

export { serve as DELETE, serve as GET, serve as POST };
