import { exportLedger } from "@/lib/staff/finance/export-ledger";
import { exportRoute } from "../export-route";

export const GET = exportRoute("ledger", exportLedger);
