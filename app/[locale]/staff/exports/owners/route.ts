import { exportOwnerTotals } from "@/lib/admin/finance/export-owner-totals";
import { exportRoute } from "../export-route";

export const GET = exportRoute("owners", exportOwnerTotals);
