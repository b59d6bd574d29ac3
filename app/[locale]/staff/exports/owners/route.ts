import { exportOwnerTotals } from "@/lib/staff/finance/export-books";
import { exportRoute } from "../export-route";

export const GET = exportRoute("owners", exportOwnerTotals);
