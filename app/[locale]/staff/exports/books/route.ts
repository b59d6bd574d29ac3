import { exportPeriod } from "@/lib/staff/finance/periods/export-period";
import { exportRoute } from "../export-route";

export const GET = exportRoute("books", exportPeriod);
