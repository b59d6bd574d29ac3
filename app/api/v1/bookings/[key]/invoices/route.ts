import { appContext } from "@/lib/app-context";
import { listInvoices } from "@/lib/invoices/booking-documents";
import { apiRoute } from "@/lib/web/api";

export const GET = apiRoute<{ key: string }>((input) =>
  listInvoices(appContext(), { ...input, pass: input.key }),
);
