import { appContext } from "@/lib/app-context";
import { listInvoices } from "@/lib/invoices/booking-documents";
import { setCompany, setCompanyInput } from "@/lib/invoices/invoice-booking";
import { apiRoute } from "@/lib/web/api";
import { ignoredFields } from "@/lib/web/ignored-fields";

export const POST = apiRoute<{ key: string }>(async ({ key: pass, language, ...body }) => {
  await setCompany(appContext(), { pass, company: body.company, only_future: body.only_future });
  return {
    ...(await listInvoices(appContext(), { pass, language })),
    ...ignoredFields(body, setCompanyInput.keyof().options),
  };
});
