import { exportLedger } from "@/lib/admin/finance/export-ledger";
import { exportRoute } from "../export-route";

export const GET = exportRoute("ledger", exportLedger);
