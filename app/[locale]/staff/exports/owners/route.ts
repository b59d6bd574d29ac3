import { exportOwnerTotals } from "@/lib/staff/finance/export-owner-totals";
import { exportRoute } from "../export-route";

export const GET = exportRoute("owners", exportOwnerTotals);
